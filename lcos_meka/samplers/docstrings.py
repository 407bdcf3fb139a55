"""Text that the samplers' docstrings share."""

from lcos_meka._utils.docstrings import documented_with

documented_sampler = documented_with(
    keep_whole="""\
keep_whole : bool, optional
    Keep columns of whole numbers whole, and take each one-hot group from one parent. By default that is
    done for a table, a frame and an array of integers, but not for ARFF, LIBSVM or an array of floats.""",
    search="""\
search : {"auto", "exact", "approximate"}, default="auto"
    "approximate" lets an index shortlist neighbours, and finds at least 95% of the true ones. "auto" does
    so beyond 50,000 rows, where it is quicker.""",
    fitted="""\
is_synthetic_ : ndarray of bool of shape (output rows,)
    Which output rows were added.
sample_indices_ : ndarray of shape (output rows,)
    The input row that each output row is, or was made from.
parents_ : ndarray of shape (output rows, 2)
    Both parents' input row numbers, the seed first. An original or a copy names one row twice.
sample_weight_ : ndarray of shape (output rows,)
    Each output row's weight. A `Dataset` holds these itself; arrays and frames cannot.
notes_ : list of str
    What was skipped or set aside, and why.
n_features_in_ : int
    The number of input columns.
feature_names_in_ : ndarray of str
    Their names, if the input was a frame or a `Dataset`.""",
    minority_labels_="""\
minority_labels_ : ndarray
    The column numbers of the minority labels.""",
    imbalance="""\
A label's IRLbl is the commonest label's number of rows over its own, and MeanIR is the mean IRLbl.
A minority label's IRLbl is above MeanIR, and a majority label's is below.""",
    charte_2015="""\
Charte, Rivera, del Jesus and Herrera, "Addressing imbalance in multilabel classification: Measures
and random resampling algorithms", Neurocomputing 163, 2015.""",
    liu_2022="""\
Liu, Blekas and Tsoumakas, "Multi-label sampling based on local label imbalance", Pattern
Recognition 122, 2022.""",
)
