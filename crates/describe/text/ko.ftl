### The engine's phrases in Korean. See en.ftl for their variables.
###
### 을(를), 이(가), 은(는), 과(와), (이) and (으) become the form that suits the word before them.
### A condition ends in a bare stem, such as 있 or 아니, so that 고, 거나 or (으)면 can follow.

## Lines and lists

sentence = { $text }.
heading = { $text }:
led = { $lead } { $text }
noted = { $text }({ $notes })
brackets = ({ $text })
more = …
list-comma = { $a }, { $b }
list-and = { $a }과(와) { $b }
list-or = { $a } 또는 { $b }

## Titles that every game has

stat-speed = 이동 속도
maximum = 최대 { $resource }
regeneration = { $resource } 재생

## Numbers

decimal = { $whole }.{ $fraction }
in-percent = { $value }%
in-metres = { $value }m
in-seconds = { $value }초
in-metres-a-second = 초속 { $value }m
in-degrees = { $value }°
in-degrees-a-second = 초당 { $value }°
from-to = { $from }~{ $to }
list-ranks = { $a }/{ $b }
present-rank = { "[" }{ $value }]
with-next-rank = { $now }(다음 레벨: { $next })
worked-out = { $value }({ $formula })
share-of = { $formula } × 100%
compounding =
    { $round ->
        [jump] 튕길 때
        [unit] 대상
        [hit] 적중할 때
        [tick] 주기
       *[repeat] 반복할 때
    }마다 { $change } { $sign ->
        [down] 감소
       *[up] 증가
    }
amount-of = { $resource } { $amount }
stacks-of = { $buff } { $count }중첩
lasting = { $time } 동안

## Formulas

math-add = { $a } + { $b }
math-subtract = { $a } − { $b }
math-multiply = { $a } × { $b }
math-divide = { $a } ÷ { $b }
math-power = { $a } ^ { $b }
math-negate = −{ $a }
math-min = { $a }과(와) { $b } 중 작은 값
math-max = { $a }과(와) { $b } 중 큰 값
math-mod = { $a }을(를) { $b }(으)로 나눈 나머지
math-abs = { $a }의 절댓값
math-floor = { $a }을(를) 내림한 값
math-ceil = { $a }을(를) 올림한 값
math-round = { $a }을(를) 반올림한 값
math-sqrt = { $a }의 제곱근
math-if = { $condition }(으)면 { $a }, 아니면 { $b }
local-rank = 스킬 레벨
local-amount = 해당 수치
local-excess = 초과량
local-held = 누른 시간
local-index =
    { $round ->
        [jump] 튕긴 횟수
        [unit] 앞선 대상 수
        [hit] 적중한 횟수
        [tick] 지난 주기 수
       *[repeat] 반복한 횟수
    }
local-found = 찾은 대상 수
local-stacks = 중첩 수
local-random = 0~1의 무작위 값
possessive = { $party }의 { $thing }
distance-between = { $a }과(와) { $b } 사이의 거리
angle-between = { $a }의 정면과 { $b } 사이의 각도
number-shield = 보호막
number-stacks = { $name } 중첩 수
number-my-stacks = 시전자가 건 { $name } 중첩 수
number-rank = { $name } 레벨
number-cooldown = { $name } 남은 대기시간
number-charges = { $name } 충전 수
number-summons = { $name } 소환 수

## Conditions

logic-and = { $a }고 { $b }
logic-or = { $a }거나 { $b }
is-equal = { $a }이(가) { $b }이
is-unequal = { $a }이(가) { $b }이(가) 아니
is-less = { $a }이(가) { $b } 미만이
is-at-most = { $a }이(가) { $b } 이하이
is-greater = { $a }이(가) { $b }보다 크
is-at-least = { $a }이(가) { $b } 이상이
claim-set = { $name }이(가) 정해져 있
claim-set-not = { $name }이(가) 정해져 있지 않
claim-same = { $party }이(가) { $name }이
claim-same-not = { $party }이(가) { $name }이(가) 아니
claim-alive = { $party }이(가) 살아 있
claim-alive-not = { $party }이(가) 죽었
claim-moving = { $party }이(가) 이동 중이
claim-moving-not = { $party }이(가) 멈춰 있
claim-casting = { $party }이(가) 시전 중이
claim-casting-not = { $party }이(가) 시전 중이 아니
claim-winding-up = { $party }이(가) 준비 동작 중이
claim-winding-up-not = { $party }이(가) 준비 동작 중이 아니
claim-enemy = { $party }이(가) 적이
claim-enemy-not = { $party }이(가) 적이 아니
claim-shielded = { $party }에게 보호막이 있
claim-shielded-not = { $party }에게 보호막이 없
claim-is = { $party }이(가) { $name }에 해당하
claim-is-not = { $party }이(가) { $name }에 해당하지 않
claim-has = { $party }에게 { $name } 효과가 있
claim-has-not = { $party }에게 { $name } 효과가 없
claim-has-mine = { $party }에게 시전자가 건 { $name } 효과가 있
claim-has-mine-not = { $party }에게 시전자가 건 { $name } 효과가 없
claim-knows = { $party }이(가) { $name }을(를) 배웠
claim-knows-not = { $party }이(가) { $name }을(를) 배우지 않았
claim-in = { $party }이(가) { $name } 안에 있
claim-in-not = { $party }이(가) { $name } 밖에 있

## Parties, places and directions

the-caster = 시전자
the-target = 대상
the-owner = 주인
the-bearer = 보유자
the-other = 상대
the-attacker = 공격자
the-victim = 피격자
the-healer = 치유자
the-dispeller = 해제한 유닛
the-shooter = 투사체를 쏜 유닛
the-summon = 소환수
the-marked = { $mark }
the-point = 지정한 지점
the-impact = 적중 지점
the-area = 영역의 중심
to-party = { $party }에게
place-ahead =
    { $place }의 { $distance } { $sign ->
        [down] 뒤
       *[up] 앞
    } 지점
way-toward = { $party } 쪽으로
way-turned =
    { $way } { $sign ->
        [up] 오른쪽으로
        [down] 왼쪽으로
       *[either] 옆으로
    } { $angle } 틀어

## Units and shapes

relation-enemies = 적
relation-allies = 아군
relation-other_allies = 다른 아군
relation-summons = 자신의 소환수
relation-others = 다른 유닛
relation-all = 유닛
units-of-sort = { $sorts }에 해당하는 { $units }
units-summoned = 소환수
units-other = 다른 { $units }
units-own = 자신의 { $units }
units-dead = 죽은 { $units }
units-living-or-dead = 살아 있거나 죽은 { $units }
units-counted =
    { $order ->
        [nearest] 가장 가까운 { $units }
       *[other] { $units }
    } { $count ->
        [1] 하나
       *[other] 최대 { $count }명
    }
units-in = { $shape }의 { $units }
units-entering = 들어오는 { $units }
units-inside = 영역 안의 { $units }
units-leaving = 벗어나는 { $units }
next-nearest = { $radius } 안에서 아직 맞지 않은 가장 가까운 { $unit }
order-lowest = { $value }이(가) 낮은 순
order-highest = { $value }이(가) 높은 순
order-random = 무작위 선택
only-if = { $condition }(으)면 적용
only-sorts = { $sorts } 한정
except-sorts = { $sorts } 제외
once-each = 각각 한 번만 적용
through-walls = 벽 통과
shape-circle = { $place } 주위 { $radius } 안
shape-ring = { $place } 주위 { $radius } 사이
shape-cone = { $place } 기준 { $way } { $radius }, { $angle } 부채꼴 안
shape-line = { $place } 기준 { $way } 길이 { $length }, 너비 { $width }의 직선 범위 안

## Leads, which say when or whether something happens

if = { $condition }(으)면
by-chance = { $chance } 확률로
if-by-chance = { $condition }(으)면 { $chance } 확률로
lead-if = { $lead }, { $condition }(으)면
otherwise = 그렇지 않으면
if-none-found = 대상이 없으면
after = { $time } 후
every = { $time }마다
times = { $count }회에 걸쳐
times-apart = { $time } 간격으로 { $count }회에 걸쳐
upon = { $units }을(를) 대상으로
on-hit = 적중 시
on-each-hit = 적중할 때마다
on-missile-end = 투사체가 멈추면
on-crossing = { $units }의 투사체가 닿으면
on-end = 끝날 때
on-arrival = 도착하면
on-press = 시전을 시작할 때
on-release = 키를 놓으면
on-channel-end = 정신 집중을 마치면
on-cancel = 시전이 끊기면
press-again = 다시 사용하면
press-again-within = { $time } 안에 다시 사용 시
when-apply = 적용될 때
when-expire = 지속시간이 다하면
when-dispel = 해제되면
when-break = 보호막이 깨지면
when-end = 끝날 때
when-hit = 피해를 입힐 때
when-hurt = 피해를 받을 때
when-threatened = 피해를 받기 직전에
when-resisted = 효과에 저항하면
when-healed = 치유를 받을 때
when-kill = 처치 시
when-killing_blow = 죽음에 이르는 피해를 받을 때
when-death = 사망 시
when-emptied = { $resource }이(가) 바닥나면
when-cast = 스킬을 사용할 때
a-resource = 자원

## Actions

does-nothing = 아무 일도 일어나지 않습니다
does-damage = { $to } { $amount }의 { $kind } 피해를 입힙니다
dealt-by = { $party }이(가) 입힌 피해로 간주
does-heal = { $target }을(를) { $amount }만큼 치유합니다
does-adjust =
    { $target }의 { $resource }을(를) { $amount }만큼 { $sign ->
        [up] 채웁니다
        [down] 줄입니다
       *[either] 바꿉니다
    }
does-adjust-to = { $target }의 { $resource }을(를) { $value }(으)로 만듭니다
does-shield = { $target }에게 { $lasting } { $amount }의 피해를 흡수하는 { $buff } 효과를 부여합니다
does-buff = { $to } { $lasting } { $buff } 효과를 부여합니다
does-remove = { $target }에게서 { $buff } 효과를 제거합니다
does-remove-mine = { $target }에게서 시전자가 건 { $buff } 효과를 제거합니다
does-prevent = 피해를 { $amount }만큼 막습니다
does-invoke = { $skill }을(를) 소모 없이 발동합니다
does-spend = 중첩을 { $count }개 소모합니다
does-end-buff = { $buff } 효과가 끝납니다
does-dispel =
    { $target }의 { $tags } 효과를 { $count ->
        [all] 모두
        [1] 하나
       *[other] 최대 { $count }개
    } 해제합니다
does-launch = { $path } 날아가는 투사체를 발사합니다
does-launch-at = { $path } 날아가 처음 닿는 { $unit }에게 적중하는 투사체를 발사합니다
flight-straight = { $way } 최대 { $range }
flight-to = { $place }까지 최대 { $range }
flight-seeking = { $target }을(를) 향해
flight-homing = { $target }을(를) 쫓아
starting-at = { $place }에서 출발
piercing = 최대 { $count }명 관통
does-area = { $shape }에 { $lasting } 영역을 만듭니다
drifting = { $speed }(으)로 이동
following = { $party }을(를) 따라 이동
with-uses = { $count }회 발동 후 사라짐
unseen-by-enemies = 적에게 보이지 않음
does-reflect-missiles = 영역에 닿는 { $units }의 투사체를 반사합니다
does-destroy-missiles = 영역에 닿는 { $units }의 투사체를 파괴합니다
does-summon = { $lasting } { $unit }을(를) 소환합니다
at-a-time = 동시에 최대 { $count }기
has-skill = { $skill }을(를) 사용합니다
has-buff = { $buff } 효과를 지닙니다
does-dismiss = { $target }을(를) 사라지게 합니다
does-revive = { $target }을(를) { $share }의 { $resource }(으)로 되살립니다
does-dash = { $path } 돌진합니다
does-dash-other = { $target }을(를) { $path } 돌진시킵니다
path-to = { $place }까지
path-along =
    { $sign ->
        [down] 뒤로 { $distance }
       *[up] { $way } { $distance }
    }
does-knock-back = { $target }을(를) { $distance } 밀쳐냅니다
does-pull = { $target }을(를) { $way } { $distance } 끌어당깁니다
does-push = { $target }을(를) { $way } { $distance } 밀어냅니다
does-push-away = { $target }을(를) 반대 방향으로 { $distance } 밀어냅니다
does-teleport = { $place } 위치로 순간이동합니다
does-teleport-other = { $target }을(를) { $place } 위치로 순간이동시킵니다
does-teleport-back = { $target }을(를) 원래 있던 위치로 순간이동시킵니다
does-cooldown =
    { $skills }의 재사용 대기시간을 { $time } { $sign ->
        [down] 줄입니다
        [up] 늘립니다
       *[either] 바꿉니다
    }
this-skill = 이 스킬
skills-tagged = { $tags } 스킬
does-recast = { $time } 안에 다시 사용할 수 있습니다
does-end-combo = 연계를 끝냅니다
does-learn =
    { $skill }의 레벨을 { $count } { $sign ->
        [up] 올립니다
        [down] 내립니다
       *[either] 바꿉니다
    }
does-interrupt = { $target }의 시전을 끊습니다
does-taunt = { $target }에게 도발을 겁니다
does-provoke = { $target }에 대한 위협 수준을 { $amount }만큼 바꿉니다
does-door =
    { $place } 주위 { $radius } 안의 문을 { $change ->
        [open] 엽니다
        [close] 닫습니다
       *[toggle] 여닫습니다
    }
does-chain = { $target }에게 적중한 뒤 { $next }에게 최대 { $count }회 튕깁니다
each-jump-takes = { $time } 간격
does-search = { $units }을(를) 찾습니다
does-set = { $name }을(를) { $value }(으)로 정합니다
this-place = 현재 위치
does-mark = { $target }을(를) { $name }(으)로 지정합니다

## Buffs

modifies =
    { $stat }이(가) { $amount } { $sign ->
        [up] 증가합니다
        [down] 감소합니다
       *[either] 변합니다
    }
scales = { $stat }이(가) 원래의 { $share }이(가) 됩니다
per-stack = 중첩당 { $text }
slows = { $share } 둔화됩니다
state-stun = 기절하여 이동하거나 스킬을 사용할 수 없습니다
state-root = 속박되어 이동할 수 없습니다
state-silence = 침묵하여 스킬을 사용할 수 없습니다
state-stealth = 은신하여 적에게 보이지 않습니다
state-revealed = 모습이 드러나 은신할 수 없습니다
state-untargetable = 적의 대상이 되지 않습니다
immune = { $tags }에 면역이 됩니다
absorbs-only = { $kinds } 피해만 흡수합니다
drains = { $time }마다 { $cost }을(를) 소모합니다
aura = { $units }에게 { $buff } 효과를 부여합니다
copies-per-caster = 시전자마다 따로 적용됩니다
copies-many = 적용될 때마다 따로 지속됩니다
stacks-up-to = 최대 { $count }회 중첩됩니다
refresh-carry-over = 다시 적용하면 남은 시간이 지속시간의 { $share }까지 이월됩니다
refresh-keep = 다시 적용해도 지속시간이 갱신되지 않습니다
refresh-extend = 다시 적용하면 지속시간이 더해집니다
outlasts-death = 죽어도 사라지지 않습니다

## Skills

passively = 항상 { $buff } 효과를 받습니다
while-toggled = 다시 누를 때까지 { $buff } 효과를 받습니다
needs = { $condition }(으)면 사용할 수 있습니다
stands-still = 시전 중에는 이동할 수 없습니다
moves-slowly = 시전 중에는 { $share }의 속도로 이동합니다
turns-slowly = 시전 중에는 { $rate }까지만 방향을 바꿀 수 있습니다
walk-cancels = 이동하면 취소됩니다
immune-while-casting = 시전 중에는 { $tags }에 면역이 됩니다
cancels = 시전 중인 { $tags } 스킬을 취소합니다
cancels-any = 시전 중인 다른 스킬을 취소합니다
overlaps = 다른 스킬을 시전하는 중에도 사용할 수 있습니다
usable-while = { $states } 상태에서도 사용할 수 있습니다
being =
    { $state ->
        [stun] 기절
        [root] 속박
        [silence] 침묵
        [stealth] 은신
        [revealed] 발각
       *[untargetable] 대상 지정 불가
    }

## Facts

fact-rank = 레벨 { $rank }/{ $ranks }
fact-passive = 지속 효과
fact-toggle = 켜기/끄기
fact-cooldown = 재사용 대기시간: { $time }
from-the-end = 스킬이 끝난 뒤 시작
fact-charges = 충전: { $count }회
fact-cost = 소모: { $cost }
fact-upkeep = 유지: { $time }마다 { $cost }
fact-target = 대상: { $unit }
fact-range = 사거리: { $range }
fact-wind-up = 시전 시간: { $time }
fact-hold = 모으기: 최대 { $time }
fact-channel = 정신 집중: { $time }
fact-recovery = 후속 동작: { $time }
fact-duration = 지속시간: { $time }
fact-tags = 유형: { $tags }
fact-stat = { $stat }: { $value }
