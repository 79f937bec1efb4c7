import Caracole.Check
