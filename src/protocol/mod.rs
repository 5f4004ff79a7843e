//! The text protocol, UCI and UGI.
