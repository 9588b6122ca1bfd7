import torch
from transformers import BertConfig, BertModel

from engine.ranking.lfesm.config import is_small_bert
from engine.ranking.lfesm.model import Network
from engine.ranking.lfesm.small_bert import SmallBert


def test_it_gives_the_states_of_the_library_s_bert(reranker):
    network = Network.holding(reranker.bundle.config, reranker.bundle.parameters)
    assert isinstance(network.encoder, SmallBert)
    theirs = BertModel(BertConfig(**network.config.encoder), add_pooling_layer=False).eval()
    theirs.load_state_dict(network.encoder.state_dict())
    ids = torch.randint(700, 8000, (3, 40), generator=torch.Generator().manual_seed(0))
    mask = torch.arange(40) < torch.tensor([[40], [17], [2]])
    ours = network.encoder(ids, mask)[0]
    torch.testing.assert_close(ours[mask], theirs(ids, mask)[0][mask], atol=1e-4, rtol=0)


def test_a_pretrained_encoder_of_the_same_size_is_left_to_the_library(reranker):
    assert not is_small_bert(BertConfig(**reranker.bundle.config.encoder).to_diff_dict())
