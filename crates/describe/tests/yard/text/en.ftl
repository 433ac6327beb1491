skill-fireball = Fireball
    .about = Mind your eyebrows.
skill-rain = Healing rain
    .name = 비
stat-mending = Healing received
variable-victim = victim
variable-corpse = corpse
