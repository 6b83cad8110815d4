//! A problem folder: its settings and its cases.
