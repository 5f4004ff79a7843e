//! Every tunable value, declared once, and its file.
