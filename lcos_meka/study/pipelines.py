"""A pipeline is one sampler followed by one learner. A study runs every such pair."""

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.records import Fields
from lcos_meka.methods.models import BASELINE


def pipeline_names(manifest: Fields) -> dict[tuple[str, str], str]:
    """By sampler and learner: "mlsol + BR", and "BR" after the sampler called none."""
    return {
        (sampler, learner): learner if sampler == BASELINE else f"{sampler} + {learner}"
        for learner in manifest["learners"]
        for sampler in manifest["samplers"]
    }


def check_reference(reference: str | None, manifest: Fields) -> None:
    known = dict.fromkeys([*manifest["samplers"], *manifest["learners"], *pipeline_names(manifest).values()])
    if reference is not None and reference not in known:
        raise ParameterError(unknown("reference method", reference, known))
