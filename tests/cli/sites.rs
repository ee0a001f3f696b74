//! Links and anchors as GitHub and docs sites resolve them.
