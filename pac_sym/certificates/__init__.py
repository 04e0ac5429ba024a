"""Kernel proofs as versioned JSON, and back through the kernel's rules alone. Private, and not trusted.

text = dumps([theorem, other])
theorem, other = replay(text)
"""

from pac_sym.certificates.reading import UnusableCertificate
from pac_sym.certificates.replaying import InvalidProof, replay
from pac_sym.certificates.writing import dumps

__all__ = ["InvalidProof", "UnusableCertificate", "dumps", "replay"]
