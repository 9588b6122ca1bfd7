"""CALQA's three trained parts, as one checkpoint."""

from torch import nn

from engine.calqa.batch import Batch
from engine.calqa.config import CalqaConfig
from engine.calqa.reader import Reader
from engine.calqa.responder import Responder, Response
from engine.calqa.sifter import Sifter


class Calqa(nn.Module):
    def __init__(self, config: CalqaConfig) -> None:
        super().__init__()
        self.config = config
        self.sifter = Sifter(config)
        self.reader = Reader(config)
        self.responder = Responder(config)

    def forward(self, batch: Batch) -> Response:
        response: Response = self.responder(self.reader(batch))
        return response
