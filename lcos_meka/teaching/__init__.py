"""The sampler whose new rows a classifier labels."""
