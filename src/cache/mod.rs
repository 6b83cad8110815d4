//! A content-addressed, disposable store.
