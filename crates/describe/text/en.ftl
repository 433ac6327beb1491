### The engine's phrases in English. A game's own file can replace any of them, and use the variables that it
### has here. A phrase starts in lower case and has no full stop, since it may become part of another. A variable
### such as $way, $to or $lasting is empty when there is nothing to say, and the space that it leaves is removed.

## Lines and lists

sentence = { $text }.
heading = { $text }:
led = { $lead }, { $text }
noted = { $text } ({ $notes })
brackets = ({ $text })
more = …
list-comma = { $a }, { $b }
list-and = { $a } and { $b }
list-or = { $a } or { $b }

## Titles that every game has

stat-speed = Speed
maximum = Max { $resource }
regeneration = { $resource } regeneration

## Numbers. $sign is up, down or either. $round is what `index` counts: repeat, jump, unit, hit or tick.

decimal = { $whole }.{ $fraction }
in-percent = { $value }%
in-metres = { $value } m
in-seconds = { $value } s
in-metres-a-second = { $value } m/s
in-degrees = { $value }°
in-degrees-a-second = { $value }°/s
from-to = { $from } to { $to }
list-ranks = { $a }/{ $b }
present-rank = { "[" }{ $value }]
with-next-rank = { $now } (next rank: { $next })
worked-out = { $value } ({ $formula })
share-of = { $formula } × 100%
compounding =
    { $change } { $sign ->
        [down] less
       *[up] more
    } with each { $round ->
        [jump] jump
        [unit] unit
        [hit] hit
        [tick] tick
       *[repeat] repeat
    }
amount-of = { $amount } { $resource }
stacks-of =
    { $count } { $count ->
        [1] stack
       *[other] stacks
    } of { $buff }
lasting = for { $time }

## Formulas

math-add = { $a } + { $b }
math-subtract = { $a } − { $b }
math-multiply = { $a } × { $b }
math-divide = { $a } ÷ { $b }
math-power = { $a } ^ { $b }
math-negate = −{ $a }
math-min = the lesser of { $a } and { $b }
math-max = the greater of { $a } and { $b }
math-mod = the remainder of { $a } by { $b }
math-abs = the size of { $a }
math-floor = { $a } rounded down
math-ceil = { $a } rounded up
math-round = { $a } rounded
math-sqrt = the square root of { $a }
math-if = { $a } if { $condition }, otherwise { $b }
local-rank = the rank
local-amount = the amount
local-excess = the excess
local-held = the time held
local-index =
    { $round ->
        [jump] jumps
        [unit] units
        [hit] hits
        [tick] ticks
       *[repeat] repeats
    } so far
local-found = the number of units found
local-stacks = stacks
local-random = a random fraction
possessive = { $party }'s { $thing }
distance-between = the distance from { $a } to { $b }
angle-between = the angle from { $a }'s front to { $b }
number-shield = shield
number-stacks = stacks of { $name }
number-my-stacks = stacks of the caster's { $name }
number-rank = rank in { $name }
number-cooldown = time until { $name } is ready
number-charges = charges of { $name }
number-summons = number of { $name } summons

## Conditions

logic-and = { $a } and { $b }
logic-or = { $a } or { $b }
is-equal = { $a } is { $b }
is-unequal = { $a } is not { $b }
is-less = { $a } is below { $b }
is-at-most = { $a } is at most { $b }
is-greater = { $a } is above { $b }
is-at-least = { $a } is at least { $b }
claim-set = { $name } is set
claim-set-not = { $name } is not set
claim-same = { $party } is { $name }
claim-same-not = { $party } is not { $name }
claim-alive = { $party } is alive
claim-alive-not = { $party } is dead
claim-moving = { $party } is moving
claim-moving-not = { $party } is standing still
claim-casting = { $party } is casting
claim-casting-not = { $party } is not casting
claim-winding-up = { $party } is winding up
claim-winding-up-not = { $party } is not winding up
claim-enemy = { $party } is an enemy
claim-enemy-not = { $party } is not an enemy
claim-shielded = { $party } is shielded
claim-shielded-not = { $party } has no shield
claim-is = { $party } counts as { $name }
claim-is-not = { $party } does not count as { $name }
claim-has = { $party } has { $name }
claim-has-not = { $party } does not have { $name }
claim-has-mine = { $party } has the caster's { $name }
claim-has-mine-not = { $party } does not have the caster's { $name }
claim-knows = { $party } knows { $name }
claim-knows-not = { $party } does not know { $name }
claim-in = { $party } is in { $name }
claim-in-not = { $party } is outside { $name }

## Parties, places and directions

the-caster = the caster
the-target = the target
the-owner = the owner
the-bearer = the bearer
the-other = the other unit
the-attacker = the attacker
the-victim = the victim
the-healer = the healer
the-dispeller = the dispeller
the-shooter = the missile's caster
the-summon = the summon
the-marked = the { $mark }
the-point = the chosen point
the-impact = the impact
the-area = the area's centre
to-party = to { $party }
place-ahead =
    a point { $distance } { $sign ->
        [down] short of
       *[up] ahead of
    } { $place }
way-toward = toward { $party }
way-turned =
    { $way } at { $angle } { $sign ->
        [up] to the right
        [down] to the left
       *[either] off the aim
    }

## Units and shapes. A relation's $count is single or several.

relation-enemies =
    { $count ->
        [single] enemy
       *[several] enemies
    }
relation-allies =
    { $count ->
        [single] ally
       *[several] allies
    }
relation-other_allies =
    { $count ->
        [single] other ally
       *[several] other allies
    }
relation-summons =
    { $count ->
        [single] own summon
       *[several] own summons
    }
relation-others =
    { $count ->
        [single] other unit
       *[several] other units
    }
relation-all =
    { $count ->
        [single] unit
       *[several] units
    }
units-of-sort = { $sorts } { $units }
units-summoned =
    { $count ->
        [single] summon
       *[several] summons
    }
units-other = other { $units }
units-own = own { $units }
units-dead = dead { $units }
units-living-or-dead = living or dead { $units }
units-counted =
    { $count ->
        [1] { $order ->
            [nearest] the nearest
           *[other] one
        }
       *[other] { $order ->
            [nearest] the { $count } nearest
           *[other] up to { $count }
        }
    } { $units }
units-in = { $units } { $shape }
units-entering = { $units } that enter
units-inside = { $units } inside
units-leaving = { $units } that leave
next-nearest = the nearest new { $unit } within { $radius }
order-lowest = lowest first by { $value }
order-highest = highest first by { $value }
order-random = at random
only-if = only if { $condition }
only-sorts = { $sorts } only
except-sorts = except { $sorts }
once-each = each only once
through-walls = through walls
shape-circle = within { $radius } of { $place }
shape-ring = { $radius } from { $place }
shape-cone = in a { $angle } cone reaching { $radius } from { $place } { $way }
shape-line = in a line { $length } long and { $width } wide from { $place } { $way }

## Leads, which say when or whether something happens

if = if { $condition }
by-chance = with a { $chance } chance
if-by-chance = if { $condition }, with a { $chance } chance
lead-if = { $lead }, if { $condition }
otherwise = otherwise
if-none-found = if there are none
after = after { $time }
every = every { $time }
times =
    { $count ->
        [1] once
        [2] twice
       *[other] { $count } times
    }
times-apart =
    { $count ->
        [1] once
        [2] twice
       *[other] { $count } times
    }, { $time } apart
upon = for { $units }
on-hit = on hit
on-each-hit = on each hit
on-missile-end = where it ends
on-crossing = when a missile from { $units } touches it
on-end = when it ends
on-arrival = on arrival
on-press = as the cast begins
on-release = on release
on-channel-end = if the channel completes
on-cancel = if cancelled or interrupted
press-again = when recast
press-again-within = press again within { $time }
when-apply = when applied
when-expire = when it runs out
when-dispel = when dispelled
when-break = when the shield breaks
when-end = when it ends
when-hit = on dealing damage
when-hurt = on taking damage
when-threatened = before taking damage
when-resisted = on resisting something
when-healed = when healed
when-kill = on a kill
when-killing_blow = on taking a killing blow
when-death = on death
when-emptied = when { $resource } runs out
when-cast = on casting a skill
a-resource = a resource

## Actions

does-nothing = does nothing
does-damage = deals { $amount } { $kind } damage { $to }
dealt-by = as if from { $party }
does-heal = heals { $target } for { $amount }
does-adjust =
    { $sign ->
        [up] gives { $amount } { $resource } to { $target }
        [down] drains { $amount } { $resource } from { $target }
       *[either] changes the { $resource } of { $target } by { $amount }
    }
does-adjust-to = sets the { $resource } of { $target } to { $value }
does-shield = shields { $target } with { $buff } { $lasting }, absorbing { $amount } damage
does-buff = applies { $buff } { $to } { $lasting }
does-remove = removes { $buff } from { $target }
does-remove-mine = removes { $buff } from { $target }, if the caster gave it
does-prevent = prevents { $amount } of the damage
does-invoke = sets off { $skill }, at no cost
does-spend =
    uses up { $count } { $count ->
        [1] stack
       *[other] stacks
    }
does-end-buff = ends { $buff }
does-dispel =
    dispels { $count ->
        [all] all { $tags } effects
        [1] one { $tags } effect
       *[other] up to { $count } { $tags } effects
    } from { $target }
does-launch = launches a missile { $path }
does-launch-at = launches a missile { $path } that hits the first { $unit } in its path
flight-straight = up to { $range } { $way }
flight-to = up to { $range } toward { $place }
flight-seeking = after { $target }
flight-homing = that homes in on { $target }
starting-at = starting at { $place }
piercing = pierces up to { $count }
does-area = creates an area { $lasting }, { $shape }
drifting = drifts at { $speed }
following = follows { $party }
with-uses =
    ends after { $count } { $count ->
        [1] use
       *[other] uses
    }
unseen-by-enemies = hidden from enemies
does-reflect-missiles = reflects missiles from { $units } that touch it
does-destroy-missiles = destroys missiles from { $units } that touch it
does-summon = summons { $unit } { $lasting }
at-a-time = at most { $count } at a time
has-skill = uses { $skill }
has-buff = has { $buff }
does-dismiss = removes { $target }
does-revive = revives { $target } with { $share } { $resource }
does-dash = dashes { $path }
does-dash-other = makes { $target } dash { $path }
path-to = to { $place }
path-along =
    { $sign ->
        [down] { $distance } backward
       *[up] { $distance } { $way }
    }
does-knock-back = knocks { $target } back { $distance }
does-pull = pulls { $target } { $distance } { $way }
does-push = pushes { $target } { $distance } { $way }
does-push-away = pushes { $target } { $distance } the opposite way
does-teleport = teleports to { $place }
does-teleport-other = teleports { $target } to { $place }
does-teleport-back = teleports { $target } back to where it was
does-cooldown =
    { $sign ->
        [down] shortens
        [up] lengthens
       *[either] changes
    } the cooldown of { $skills } by { $time }
this-skill = this skill
skills-tagged = { $tags } skills
does-recast = allows a recast within { $time }
does-end-combo = ends the combo
does-learn =
    { $sign ->
        [up] raises
        [down] lowers
       *[either] changes
    } { $skill } by { $count } { $count ->
        [1] rank
       *[other] ranks
    }
does-interrupt = interrupts { $target }
does-taunt = taunts { $target }
does-provoke = changes threat to { $target } by { $amount }
does-door =
    { $change ->
        [open] opens
        [close] closes
       *[toggle] opens or closes
    } doors within { $radius } of { $place }
does-chain =
    hits { $target }, then jumps { $count ->
        [1] once
       *[other] up to { $count } times
    } to { $next }
each-jump-takes = { $time } a jump
does-search = looks for { $units }
does-set = sets { $name } to { $value }
this-place = this place
does-mark = marks { $target } as the { $name }

## Buffs

modifies =
    { $sign ->
        [up] raises
        [down] lowers
       *[either] changes
    } { $stat } by { $amount }
scales = scales { $stat } to { $share }
per-stack = { $text } per stack
slows = slows by { $share }
state-stun = stunned: cannot move or cast
state-root = rooted: cannot move
state-silence = silenced: cannot cast
state-stealth = hidden from enemies
state-revealed = revealed: cannot hide
state-untargetable = cannot be targeted or hit by enemies
immune = immune to { $tags }
absorbs-only = absorbs only { $kinds } damage
drains = costs { $cost } every { $time }
aura = gives { $buff } to { $units }
copies-per-caster = applies separately for each caster
copies-many = each application lasts separately
stacks-up-to = stacks up to { $count } times
refresh-carry-over = reapplying carries over the time left, up to { $share } of the duration
refresh-keep = reapplying does not renew it
refresh-extend = reapplying adds to its duration
outlasts-death = lasts through death

## Skills

passively = always grants { $buff }
while-toggled = grants { $buff } until pressed again
needs = usable only if { $condition }
stands-still = cannot move while casting
moves-slowly = moves at { $share } speed while casting
turns-slowly = turns at most { $rate } while casting
walk-cancels = moving cancels it
immune-while-casting = immune to { $tags } while casting
cancels = cancels the casting of { $tags } skills
cancels-any = cancels the casting of any other skill
overlaps = usable while casting another skill
usable-while = usable while { $states }
being =
    { $state ->
        [stun] stunned
        [root] rooted
        [silence] silenced
        [stealth] hidden
        [revealed] revealed
       *[untargetable] untargetable
    }

## Facts

fact-rank = rank { $rank } of { $ranks }
fact-passive = passive
fact-toggle = toggle
fact-cooldown = cooldown: { $time }
from-the-end = starts when the skill ends
fact-charges = charges: { $count }
fact-cost = cost: { $cost }
fact-upkeep = upkeep: { $cost } every { $time }
fact-target = target: { $unit }
fact-range = range: { $range }
fact-wind-up = cast time: { $time }
fact-hold = hold: up to { $time }
fact-channel = channel: { $time }
fact-recovery = recovery: { $time }
fact-duration = duration: { $time }
fact-tags = type: { $tags }
fact-stat = { $stat }: { $value }
