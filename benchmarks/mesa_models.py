"""The examples `opinion_cohort` and `echo_chamber` in plain Mesa, with no event log.

Agents hold their neighbours in a list, which is faster than asking a NetworkGrid at every step.
"""

from dataclasses import dataclass, field
from statistics import correlation, fmean

import mesa
import networkx as nx


class Citizen(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.stance = self.random.uniform(-2, 2)
        self.stubbornness = self.random.random()
        self.neighbours = []
        self.posted = None

    def post(self):
        self.posted = self.stance if self.stance > 0 and self.random.random() < 0.5 else None

    def listen(self):
        heard = [other.posted for other in self.neighbours if other.posted is not None]
        if heard:
            self.stance += 0.2 * (1 - self.stubbornness) * (sum(heard) / len(heard) - self.stance)


class Opinions(mesa.Model):
    def __init__(self, n, seed):
        super().__init__(seed=seed)
        citizens = list(Citizen.create_agents(self, n))
        for a, b in nx.gnm_random_graph(n, 4 * n, seed=seed).edges:
            citizens[a].neighbours.append(citizens[b])
            citizens[b].neighbours.append(citizens[a])
        self.datacollector = mesa.DataCollector({"mean_stance": lambda model: model.agents.agg("stance", fmean)})

    def step(self):
        self.agents.do("post")
        self.agents.do("listen")
        self.datacollector.collect(self)


@dataclass(eq=False)
class Post:
    author: "User"
    step: int
    text: str
    stance: float
    liked_by: set = field(default_factory=set)


class User(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.stance = self.random.uniform(-2, 2)
        self.following, self.posts, self.memory, self.seen = {}, [], [], []

    def observe(self):
        since = self.model.steps - 3
        posts = [post for other in self.following for post in other.posts[-3:] if post.step >= since]
        self.seen = sorted(posts, key=lambda post: abs(post.stance - self.stance))[:5]
        if self.model.recent:
            suggested = self.random.choice(self.model.recent)
            if suggested.author is not self and suggested.author not in self.following:
                self.seen.append(suggested)

    def act(self):
        weights = {"post": 3, "do_nothing": 1} | ({"like": 4, "follow": 2, "unfollow": 0.3} if self.seen else {})
        [action] = self.random.choices(list(weights), list(weights.values()))
        post = self.random.choice(self.seen) if self.seen else None
        if action == "post":
            self.posts.append(
                Post(self, self.model.steps, f"Synthetic text {self.random.randrange(1000)}", self.stance)
            )
            self.model.recent.append(self.posts[-1])
        elif action == "like" and self not in post.liked_by:
            post.liked_by.add(self)
            self.stance += 0.1 * (post.stance - self.stance)
        elif action == "follow":
            self.following[post.author] = True
        elif action == "unfollow":
            self.following.pop(post.author, None)
        self.memory = [*self.memory[-4:], (self.model.steps, action)]


class EchoChamber(mesa.Model):
    def __init__(self, n, seed):
        super().__init__(seed=seed)
        users, self.recent = list(User.create_agents(self, n)), []
        for a, b in nx.watts_strogatz_graph(n, 8, 0.1, seed=seed).to_directed().edges:
            users[a].following[users[b]] = True
        self.datacollector = mesa.DataCollector({"assortativity": EchoChamber.assortativity})

    def assortativity(self):
        ends = [(user.stance, other.stance) for user in self.agents for other in user.following]
        return correlation(*zip(*ends, strict=True))

    def step(self):
        self.recent = [post for post in self.recent if post.step >= self.steps - 3]
        self.agents.do("observe")
        self.agents.do("act")
        self.datacollector.collect(self)
