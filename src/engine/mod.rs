//! Plans jobs, runs them in parallel, and reports progress. The only place with threads.
