"""Published samplers that the LCOS paper does not compare with."""
