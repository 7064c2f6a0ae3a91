"""Posts, likes, and what each agent is shown of them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from simulation.core.actions import Action, ActionContext, Call
from simulation.core.components import Module
from simulation.core.draws import Ids
from simulation.core.effects import Append, Create, Effect, Inc, Set
from simulation.core.errors import Refused
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Column, View
from simulation.plugins.graph import graph_of


class FeedOptions(Options):
    # How many posts an agent sees from those it follows, and at most how many from others, drawn at random.
    size: NonNegativeInt = 5
    suggestions: NonNegativeInt = 1
    # For how many ticks a post can be shown.
    window: PositiveInt = 3
    ranking: Literal["recent", "popular", "similar"] = "recent"
    # A like moves the reader this share of the way to the post's stance.
    influence: float = Field(0, ge=0, le=1)


class Text(Options):
    text: str = Field(min_length=1)


class Post(Options):
    post_id: int


class Feed(Module):
    """A post carries the stance that its author had. Posts are kept in order, so a feed looks only at the latest."""

    concurrency_safe = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options, self.network = spec.parsed(FeedOptions), graph_of(spec, ctx)
        for option in ("size", "suggestions"):
            ctx.scenario.limit_each(getattr(self.options, option), f"{spec.path}.options.{option}")

    def declare(self) -> Sequence[Column]:
        return [
            Column("agent", "stance", "float"),
            Column("post", "author", "int"),
            Column("post", "tick", "int"),
            Column("post", "text", "str"),
            Column("post", "stance", "float"),
            Column("post", "likes", "int", merge="sum"),
            Column("post", "liked_by", "list", merge="append"),
        ]

    def actions(self) -> Sequence[Action]:
        liked = ("post.likes", "post.liked_by", "agent.stance")
        return [
            Action("post", "Write a post.", self._post, Text, reads=("agent.stance",), writes=("post",)),
            Action("like", "Like a post.", self._like, Post, reads=(*liked, "post.stance"), writes=liked),
            Action("do_nothing", "Do nothing.", lambda call, ctx: (), fallback=True),
        ]

    def _post(self, call: Call, ctx: ActionContext) -> Sequence[Effect]:
        stance = ctx.view.cell("agent.stance", call.agent)
        return [Create("post", {"author": call.agent, "tick": ctx.tick, "text": call.args["text"], "stance": stance})]

    def _like(self, call: Call, ctx: ActionContext) -> Sequence[Effect]:
        post, view = call.args["post_id"], ctx.view
        if not view.has("post", post):
            raise Refused(f"there is no post {post}")
        if call.agent in view.cell("post.liked_by", post):
            return []
        effects: list[Effect] = [Inc("post.likes", post, 1), Append("post.liked_by", post, call.agent)]
        if self.options.influence:
            own = view.cell("agent.stance", call.agent)
            moved = own + self.options.influence * (view.cell("post.stance", post) - own)
            effects.append(Set("agent.stance", call.agent, moved))
        return effects

    def describe(self, view: View, ids: Ids, t: int) -> Mapping[str, Sequence[Any]]:
        first = int(view.column("post.tick").searchsorted(t - self.options.window))
        recent = np.arange(first, view.next_id("post"))
        if view.count("post") < view.next_id("post"):
            recent = np.intersect1d(recent, view.ids("post"))
        if not len(recent):
            return {"feed": [[] for _ in ids], "suggested": [[] for _ in ids]}
        follows = self.network.adjacency()[ids]
        chosen = {"feed": self._followed(view, ids, follows, recent), "suggested": self._others(ids, follows, recent)}
        shown = np.unique(np.concatenate([posts for _, posts in chosen.values()]))
        fields = (view.column(f"post.{name}")[shown].tolist() for name in ("author", "text", "stance", "likes"))
        posts = {
            post: {"post_id": post, "agent_id": author, "text": text, "stance": round(stance, 2), "likes": likes}
            for post, author, text, stance, likes in zip(shown.tolist(), *fields, strict=True)
        }
        seen: dict[str, list[list[Any]]] = {name: [[] for _ in range(len(ids))] for name in chosen}
        for name, (readers, numbers) in chosen.items():
            for reader, post in zip(readers.tolist(), numbers.tolist(), strict=True):
                seen[name][reader].append(posts[post])
        return seen

    def _followed(self, view: View, ids: Ids, follows: Any, recent: Ids) -> tuple[Ids, Ids]:
        """Pairs of a place in `ids` and a post, each reader's best first."""
        from scipy.sparse import csr_array

        written = (np.ones(len(recent)), (view.column("post.author")[recent], np.arange(len(recent))))
        readers, places = (follows @ csr_array(written, shape=(follows.shape[1], len(recent)))).tocoo().coords
        posts = recent[places]
        keys = [-posts, readers]
        if self.options.ranking == "popular":
            keys.insert(1, -view.column("post.likes")[posts])
        elif self.options.ranking == "similar":
            keys.insert(1, abs(view.column("post.stance")[posts] - view.column("agent.stance")[ids[readers]]))
        elif len(posts):
            # Within a tick a post's id follows its author's, which must not make high ids the most read.
            keys[1:1] = [self.rng.uniform(posts, -1), -view.column("post.tick")[posts]]
        order = np.lexsort(keys)
        readers, posts = readers[order], posts[order]
        kept = np.arange(len(readers)) - readers.searchsorted(readers) < self.options.size
        return readers[kept], posts[kept]

    def _others(self, ids: Ids, follows: Any, recent: Ids) -> tuple[Ids, Ids]:
        draws = np.array([self.rng.uniform(ids, draw) for draw in range(self.options.suggestions)]).T.ravel()
        readers = np.repeat(np.arange(len(ids)), self.options.suggestions)
        readers, places = np.divmod(np.unique(readers * len(recent) + (draws * len(recent)).astype(int)), len(recent))
        if not len(readers):
            return readers, places
        authors = self.view.column("post.author")[recent[places]]
        strangers = (authors != ids[readers]) & (follows[readers, authors] == 0)
        return readers[strangers], recent[places[strangers]]


def register(registry: Registry) -> None:
    registry.modules.add("feed", Feed)
