//! Surveys: many Caracole rules, classified into a database.
