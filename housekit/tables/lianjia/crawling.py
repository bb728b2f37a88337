"""Follow a list's pager politely: ask robots.txt, give a name, wait, and stop when told to."""

import re
import time
from collections.abc import Callable, Iterator
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version

import httpx
from protego import Protego

from housekit.language import tr
from housekit.tables.lianjia.pages import Page, barrier, read_page

TOKEN = "housekit"
USER_AGENT = f"{TOKEN}/{version('housekit')} (a textbook's collector of house listings)"
SHORTEST_DELAY = 1.0
LONGEST_WAIT = 600.0
LARGEST_PAGE = 10_000_000
ATTEMPTS = 3
REDIRECTS = 5


def crawl(address: str, delay: float, say: Callable[[str], None]) -> Iterator[Page]:
    """Yield the page at ``address`` and each one after it, fetching only when asked for the next.

    Raises ``ValueError`` where the site refuses, in whatever way. Nothing is tried to get round it.
    """
    if not SHORTEST_DELAY <= delay <= LONGEST_WAIT:
        raise ValueError(
            tr(
                "The delay must be from {shortest:g} to {longest:g} seconds.",
                shortest=SHORTEST_DELAY,
                longest=LONGEST_WAIT,
            )
        )
    try:
        with httpx.Client(headers={"User-Agent": USER_AGENT}, timeout=30) as client:
            url = httpx.URL(address)
            visitor = _Visitor(client, url, delay, say)
            visitor.read_robots()
            while True:
                url, content = visitor.page(url)
                page = read_page(content, str(url))
                yield page
                if page.next_link is None:
                    return
                url = url.join(page.next_link)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error) or type(error).__name__
        raise ValueError(
            tr(
                "Could not fetch from {address} ({cause}). Check the address.",
                address=address,
                cause=cause,
            )
        ) from None


class _Visitor:
    """One site's rules, and the requests made under them."""

    def __init__(
        self, client: httpx.Client, site: httpx.URL, delay: float, say: Callable[[str], None]
    ) -> None:
        self.client, self.site, self.delay, self.say = client, site, delay, say
        self.rules = Protego.parse("")
        self.pause = 0.0

    def read_robots(self) -> None:
        url, status, content = self._follow(self.site.join("/robots.txt"))
        # Only a plain "there is no such file" counts as having no rules.
        if status not in (200, 404, 410):
            raise _refusal(
                tr("{url} answered {status}, so crawling may be forbidden.", url=url, status=status)
            )
        if status == 200:
            self.rules = _rules(content.decode("utf-8-sig", errors="replace"))
        rate = self.rules.request_rate(TOKEN)
        self.pause = self.delay = max(
            self.delay,
            self.rules.crawl_delay(TOKEN) or 0,
            rate.seconds / rate.requests if rate and rate.requests else 0,
        )

    def page(self, url: httpx.URL) -> tuple[httpx.URL, bytes]:
        url, status, content = self._follow(url)
        if status in (401, 403):
            raise _refusal(
                tr("{url} wants a login or refuses us (status {status}).", url=url, status=status)
            )
        if status != 200:
            raise ValueError(
                tr(
                    "{url} answered with status {status}. Check it, or try again later.",
                    url=url,
                    status=status,
                )
            )
        return url, content

    def _follow(self, url: httpx.URL) -> tuple[httpx.URL, int, bytes]:
        """Follow redirects one at a time, so that each new address is checked before it is used."""
        for _ in range(REDIRECTS + 1):
            if (url.host, url.port) != (self.site.host, self.site.port):
                raise _refusal(tr("The list leads to another site, {url}.", url=url))
            if not self.rules.can_fetch(str(url), TOKEN):
                raise _refusal(tr("The site's robots.txt forbids collecting {url}.", url=url))
            response, content = self._get(url)
            if not response.has_redirect_location:
                return url, response.status_code, content
            url = url.join(response.headers["Location"])
            if found := barrier(url.host + url.path):
                raise _refusal(
                    tr("The site asks for {barrier}, so collecting stopped.", barrier=found)
                )
        raise _refusal(tr("{url} redirects without end.", url=url))

    def _get(self, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        for attempt in range(1, ATTEMPTS + 1):
            if self.pause > LONGEST_WAIT:
                raise ValueError(
                    tr(
                        "The site asks for a wait of {seconds:,.0f} s. Try later.",
                        seconds=self.pause,
                    )
                )
            if self.pause > self.delay:
                self.say(tr("The site is busy: waiting {seconds:,.0f} s.", seconds=self.pause))
            time.sleep(self.pause)
            with self.client.stream("GET", url) as response:
                content = _body(response)
            self.pause = max(self.delay, _retry_after(response))
            if response.status_code not in (429, 502, 503, 504):
                break
            self.pause = max(self.pause, self.delay * 2**attempt)
        return response, content


def _refusal(cause: str) -> ValueError:
    return ValueError(
        tr("{cause} Save the pages from your browser and collect the files instead.", cause=cause)
    )


def _rules(robots: str) -> Protego:
    """Parse robots.txt, in which a group is ours only if it names our whole token (RFC 9309)."""

    # Left to itself, Protego takes "house" for us, and "housekit/0.1" for another.
    def group(line: re.Match[str]) -> str:
        return f"User-agent: {TOKEN if line[1].lower() == TOKEN else 'another'}"

    return Protego.parse(re.sub(r"(?i)user-agent[ \t]*:[ \t]*([\w-]+)\S*", group, robots))


def _body(response: httpx.Response) -> bytes:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > LARGEST_PAGE:
            raise ValueError(
                tr("{url} is too large to be a list of homes. Check it.", url=response.url)
            )
    return bytes(content)


def _retry_after(response: httpx.Response) -> float:
    """Return the seconds that Retry-After asks for; it holds either a number or a date."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return mktime_tz(date) - time.time() if date else 0.0
