"""From goals to checked steps, by search over the skill declarations."""
