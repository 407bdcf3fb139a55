"""The formats whose cells become a `Sheet`, and whose writers take a frame."""
