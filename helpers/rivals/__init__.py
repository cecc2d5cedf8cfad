"""The systems that Mikolov's tables set beside the RNNLM."""

from helpers.rivals.latent_semantics import lsa
from helpers.rivals.log_bilinear import hlbl
from helpers.rivals.ranking import collobert_weston

__all__ = ["collobert_weston", "hlbl", "lsa"]
