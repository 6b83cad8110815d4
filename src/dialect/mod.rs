//! How a problem writes its mazes and answers. One template both parses and prints.
