from lizzy_rewards.core.ids import is_id, new_ids


def test_sets_of_ids_from_one_millisecond_are_distinct_and_in_order():
    ids = [id for _ in range(2000) for id in new_ids("rol", 3)[0]]
    assert len(ids) == 6000 and ids == sorted(set(ids)) and all(map(is_id, ids))
