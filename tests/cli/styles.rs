//! The promises of the declared styles.
