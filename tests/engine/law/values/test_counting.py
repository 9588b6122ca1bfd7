import cn2an

from engine.law.values.counting import write_count


def test_a_count_is_written_as_the_library_writes_it():
    counts = [*range(1, 1_300), *range(1_300, 10_000, 37)]
    assert list(map(write_count, counts)) == list(map(cn2an.an2cn, counts))
