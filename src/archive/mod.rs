//! Reading zip files within limits.
