"""CALQA (Xie et al., AAAI 2023): a Sifter picks segments, a Reader and a Responder answer."""
