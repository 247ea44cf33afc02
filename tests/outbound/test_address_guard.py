"""The guard as a pure function. Only the last tests use a socket, and only our own on loopback."""

import asyncio
import select
import socket
from ipaddress import ip_address

import pytest

from lizzy_rewards.errors import InvalidInput, SetupError
from lizzy_rewards.outbound.addresses import Policy, is_public, literal_address
from lizzy_rewards.outbound.retries import asked_wait_s
from lizzy_rewards.outbound.urls import check_url
from tests.support.api import outcome, refusal

NOT_PUBLIC = {
    "private": ["10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.0.1", "fd00::1", "fec0::1"],
    "this host": ["127.0.0.1", "127.255.0.1", "0.0.0.0", "::1", "::"],
    "link-local": ["169.254.1.1", "fe80::1", "fe80::1%eth0"],
    "carrier-grade NAT": ["100.64.0.1", "100.127.255.255"],
    "IPv4-mapped": ["::ffff:10.0.0.1", "::ffff:7f00:1", "::10.0.0.1", "::ffff:0:10.0.0.1"],
    "NAT64": ["64:ff9b::10.0.0.1", "64:ff9b::7f00:1", "64:ff9b:1::1"],
    "6to4 and Teredo": ["2002:a00:1::", "2002:7f00:1::1", "2001:0:1::1"],
    "multicast and reserved": ["224.0.0.1", "255.255.255.255", "240.0.0.1", "198.18.0.1", "ff0e::1"],
    "other spellings": ["2130706433", "0x7f000001", "0x7f.1", "0177.0.0.1", "127.1", "0", "127.0.0.1."],
}


@pytest.mark.parametrize("kind", NOT_PUBLIC)
def test_addresses_that_are_not_public(kind):
    assert [host for host in NOT_PUBLIC[kind] if is_public(literal_address(host))] == []


@pytest.mark.parametrize(
    "host", ["11.0.0.1", "100.128.0.1", "172.32.0.1", "2600::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"]
)
def test_public_addresses_need_https(host):
    address = ip_address(host)
    assert Policy().permits(address, encrypted=True)
    assert not Policy().permits(address, encrypted=False)
    assert not Policy(allows_public=False).permits(address, encrypted=True)


def test_the_allow_list_admits_only_what_it_names():
    policy = Policy.of(["10.1.0.0/16", "Scorer.Internal"])
    permitted = [policy.permits(ip_address(a), False) for a in ("10.1.2.3", "::ffff:10.1.2.3", "10.2.0.1")]
    assert permitted == [True, True, False]
    assert policy.names("scorer.internal.") and not policy.names("other.scorer.internal")
    with pytest.raises(SetupError, match="not a host name"):
        Policy.of(["http://scorer.internal"])


@pytest.mark.parametrize(
    "url",
    ["http://a.invalid", "ftp://a.invalid", "https://", "https://u:hunter2@a.invalid", "https://a.invalid:99999",
     "https://0x7f000001/", "https://[::ffff:127.0.0.1]/", "https://app.localhost/", "https://a.invalid/\r\nx"],
)  # fmt: skip
def test_urls_that_are_refused_when_saved(url):
    with pytest.raises(InvalidInput) as refused:
        asyncio.run(check_url(url, Policy(), "url"))
    assert "hunter2" not in str(refused.value)


def test_how_long_a_server_asks_us_to_wait():
    assert asked_wait_s({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert asked_wait_s({"retry-after": "9"}) == 9
    assert asked_wait_s({"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}) > 10**6
    assert [asked_wait_s({"retry-after": text}) for text in ("soon", "nan", "-1", "")] == [0] * 4


def test_a_server_left_off_the_allow_list_sees_no_connection(new_server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        server = new_server().start()
        api = server.api()
        hosts = ("http://127.0.0.1", "https://127.0.0.1", "https://localhost", "https://2130706433")
        rewards = [api.reward({"url": f"{host}:{port}"}, "webhook") for host in hosts]
        rewards.append(
            api.reward({"rubric": "r", "model": "m", "base_url": f"http://localhost:{port}"}, "judge")
        )
        server.stop()

        server.configure(outbound_allow="")
        api = server.start().client(api.token)
        for reward in rewards:
            result = api.test(reward, "a")
            assert outcome(result) == "scorer_unavailable"
            assert "LIZZY_OUTBOUND_ALLOW" in result["detail"]["message"]
        new = {"name": "n", "kind": "webhook", "config": {"url": f"https://127.0.0.1:{port}"}}
        assert refusal(api.post("/rewards", json=new)) == (400, "url_not_allowed", "config.url")
        assert select.select([listener], [], [], 0)[0] == []


def test_an_operator_can_close_all_but_the_allow_list():
    closed = Policy.of(["scorer.invalid"], allows_public=False)
    assert asyncio.run(check_url("https://scorer.invalid/x", closed, "url")).path == "/x"
    with pytest.raises(InvalidInput, match="only the hosts on its allow list"):
        asyncio.run(check_url("https://elsewhere.invalid/x", closed, "url"))
