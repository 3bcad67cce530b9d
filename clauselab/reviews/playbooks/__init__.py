"""A company's positions, as a folder of files that a lawyer can edit."""

from clauselab.reviews.playbooks.editing import copy_shipped, save_precedent
from clauselab.reviews.playbooks.loading import SHIPPED, check_playbook, load_playbook
from clauselab.reviews.playbooks.playbook import Playbook
from clauselab.reviews.playbooks.schema import ApprovedWording

__all__ = [
    "SHIPPED",
    "ApprovedWording",
    "Playbook",
    "check_playbook",
    "copy_shipped",
    "load_playbook",
    "save_precedent",
]
