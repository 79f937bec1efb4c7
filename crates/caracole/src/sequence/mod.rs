//! Integer sequences, their file formats, and the OEIS catalogue.
