"""Label correlation guided borderline oversampling."""
