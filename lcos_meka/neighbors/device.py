"""Whether a value of `device=` can be used."""

from importlib.util import find_spec

from lcos_meka._utils.errors import ParameterError


def check_device(name: str | None) -> None:
    if not name:
        return
    if find_spec("torch") is None:
        raise ParameterError(
            f"device={name!r} needs torch, which is not installed. Run: pip install 'lcos-meka[torch]'. "
            "Or leave it out to use the CPU."
        )
    import torch

    try:
        torch.zeros(1, dtype=torch.float64, device=name).item()
    except (RuntimeError, AssertionError, TypeError, ImportError) as error:
        cause = str(error).strip().splitlines()[0]
        raise ParameterError(
            f"torch cannot use device={name!r} ({cause}). Leave it out to use the CPU."
        ) from None
