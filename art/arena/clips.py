"""The humanoid's clips, as one pose for each frame."""

from math import cos, sin, tau

from curves import sample
from posing import Pose
from space import Vec3

FRAMES_PER_SECOND = 30
IDLE_FRAMES = 60
RUN_FRAMES = 16
STANCE = Pose()

# A foot's height, lead and pitch from its footfall. It is on the ground for the first four frames.
STRIDE = {
    0: (0.12, 0.26, 0),
    1: (0.12, 0.12, 0),
    2: (0.12, -0.02, 0),
    3: (0.135, -0.158, 5),
    4: (0.205, -0.256, 30),
    6: (0.36, -0.38, 80),
    8: (0.38, -0.24, 80),
    11: (0.3, 0.12, 25),
    14: (0.22, 0.35, -20),
    16: (0.12, 0.26, 0),
}


def idle() -> list[Pose]:
    def pose(phase: float) -> Pose:
        breath, lagging = sin(phase), sin(phase - 0.8) + sin(0.8)
        return Pose(
            shift=(0.008 * breath, -0.042 + 0.012 * cos(phase), 0),
            torso=(4 - 2.5 * breath, 2, 0.8 * breath),
            head=(-4 + 1.5 * lagging, 6 + 4 * breath, 0),
            wrist_l=(0.1, -0.25 + 0.01 * lagging, 0.25),
            wrist_r=(-0.16, -0.33 + 0.01 * lagging, 0.14),
            thumb_r=(-0.25, 0.6 - 0.05 * lagging, 0.75),
        )

    return [pose(tau * frame / IDLE_FRAMES) for frame in range(IDLE_FRAMES + 1)]


def idle_billow() -> list[float]:
    return [0.07 - 0.07 * cos(tau * frame / IDLE_FRAMES) for frame in range(IDLE_FRAMES + 1)]


def run() -> list[Pose]:
    def step(x: float, frame: int) -> tuple[Vec3, Vec3]:
        height, lead, pitch = sample(STRIDE, frame % RUN_FRAMES)
        return (x, height, lead), (pitch, 0, 0)

    def pose(frame: int) -> Pose:
        phase = tau * frame / RUN_FRAMES
        left_leads, bounce = cos(phase + 0.4), -cos(2 * phase - 1.2)
        ankle_l, foot_l = step(0.115, frame)
        ankle_r, foot_r = step(-0.115, frame + RUN_FRAMES // 2)
        return Pose(
            shift=(0.015 * sin(phase + 0.6), -0.045 + 0.04 * bounce, 0.02),
            hips=(8, -10 * left_leads, 0),
            torso=(9 - 2 * bounce, 24 * left_leads, 0),
            head=(-13 + 2 * bounce, -12 * left_leads, 0),
            wrist_l=(0.12, -0.23 - 0.03 * left_leads, 0.2 - 0.09 * left_leads),
            wrist_r=(-0.17, -0.27 + 0.05 * left_leads, 0.08 + 0.19 * left_leads),
            thumb_r=(-0.3, 0.7 + 0.25 * left_leads, 0.6 - 0.35 * left_leads),
            ankle_l=ankle_l,
            foot_l=foot_l,
            ankle_r=ankle_r,
            foot_r=foot_r,
        )

    return [pose(frame) for frame in range(RUN_FRAMES + 1)]


def run_billow() -> list[float]:
    return [0.8 + 0.2 * sin(2 * tau * frame / RUN_FRAMES) for frame in range(RUN_FRAMES + 1)]


def attack() -> list[Pose]:
    """A wide slash from right to left, since a level arc shows best from above."""
    wound = Pose(
        shift=(-0.04, -0.06, -0.06),
        hips=(-3, -28, 0),
        torso=(-6, -32, -4),
        head=(4, 48, 0),
        wrist_l=(0.14, -0.16, 0.3),
        wrist_r=(-0.29, 0.16, 0.12),
        thumb_r=(-0.05, 0.65, -0.75),
    )
    swinging = Pose(
        shift=(-0.01, -0.07, 0.04),
        hips=(3, -6, 0),
        torso=(3, -14, 0),
        head=(-3, 18, 0),
        wrist_l=(0.2, -0.24, 0.18),
        wrist_r=(-0.24, 0.03, 0.36),
        thumb_r=(-0.85, 0.45, -0.05),
        ankle_l=(0.18, 0.15, 0.27),
    )
    striking = Pose(
        shift=(0.01, -0.1, 0.1),
        hips=(6, 12, 0),
        torso=(7, 20, 0),
        head=(-9, -26, 0),
        wrist_l=(0.24, -0.28, 0.1),
        thumb_l=(0, 0.85, 0.4),
        wrist_r=(0, -0.06, 0.45),
        thumb_r=(-0.55, 0.2, 0.8),
        ankle_l=(0.18, 0.12, 0.3),
    )
    through = striking._replace(
        shift=(0.04, -0.125, 0.13),
        hips=(8, 26, 0),
        torso=(11, 40, 3),
        head=(-10, -44, 0),
        wrist_l=(0.26, -0.28, 0.05),
        wrist_r=(0.16, -0.14, 0.4),
        thumb_r=(-0.15, 0.08, 1),
    )
    return _tween(
        {
            0: STANCE,
            3: Pose(
                hips=(0, -17, 0),
                torso=(0, -14, 0),
                head=(0, 26, 0),
                wrist_r=(-0.29, -0.08, 0.2),
                thumb_r=(-0.2, 1, 0),
            ),
            6: wound,
            8: wound._replace(torso=(-7, -38, -5), ankle_l=(0.17, 0.19, 0.13)),
            10: swinging,
            11: striking,
            13: through,
            16: through._replace(torso=(12, 44, 4), shift=(0.04, -0.115, 0.12)),
            20: Pose(
                shift=(0.01, -0.06, 0.04),
                hips=(3, 6, 0),
                torso=(7, 18, 1),
                head=(-7, -14, 0),
                wrist_r=(-0.07, -0.27, 0.28),
                ankle_l=(0.175, 0.17, 0.19),
            ),
            24: STANCE,
        }
    )


def cast() -> list[Pose]:
    """Crouch, raise the right hand, then throw it forward."""
    gathered = Pose(
        shift=(0, -0.11, -0.03),
        torso=(16, -8, 0),
        head=(8, 10, 0),
        wrist_r=(-0.06, -0.22, 0.22),
        thumb_r=(-0.1, 1, 0.25),
    )
    raised = Pose(
        shift=(0, -0.02, -0.05),
        hips=(-4, -16, 0),
        torso=(-14, -14, -6),
        head=(-8, 20, 0),
        wrist_l=(0.27, -0.22, 0.15),
        wrist_r=(-0.2, 0.34, 0.17),
        thumb_r=(0, 0.85, -0.5),
    )
    released = Pose(
        shift=(0, -0.1, 0.09),
        hips=(7, 8, 0),
        torso=(9, 18, 0),
        head=(-13, -24, 0),
        wrist_l=(0.27, -0.27, 0.06),
        thumb_l=(0, 0.85, 0.4),
        wrist_r=(-0.13, 0.08, 0.44),
        thumb_r=(-0.3, 0.8, 0.6),
    )
    through = released._replace(
        shift=(0, -0.12, 0.11),
        torso=(15, 23, 0),
        wrist_r=(-0.15, 0.04, 0.44),
        thumb_r=(-0.33, 0.65, 0.7),
    )
    return _tween(
        {
            0: STANCE,
            4: gathered,
            10: raised,
            12: raised._replace(torso=(-18, -18, -7), wrist_r=(-0.2, 0.37, 0.14)),
            15: released,
            17: through,
            20: through._replace(torso=(12, 20, 0)),
            27: STANCE,
        }
    )


def hit() -> list[Pose]:
    """It starts at once, with no wind-up, and the head and arms lag behind the body."""
    struck = Pose(
        shift=(0, -0.05, -0.08),
        hips=(-7, -13, 0),
        torso=(-18, -8, 4),
        head=(10, 6, 0),
        wrist_l=(0.15, -0.18, 0.29),
        wrist_r=(-0.24, -0.22, 0.22),
    )
    return _tween(
        {
            0: STANCE,
            2: struck,
            4: struck._replace(
                shift=(0, -0.08, -0.1), head=(-18, 0, 6), thumb_r=(-0.45, 0.85, 0.35)
            ),
            8: Pose(shift=(0, -0.07, -0.01), torso=(11, 4, -1), head=(4, 6, 0)),
            12: STANCE,
        }
    )


def death() -> list[Pose]:
    """Reel back, sink to the knees, then fall face down."""
    reeling = Pose(
        shift=(0, -0.04, -0.15),
        hips=(-8, -10, 0),
        torso=(-24, -6, 4),
        head=(-20, 0, 0),
        wrist_l=(0.3, -0.12, 0.22),
        wrist_r=(-0.32, -0.08, 0.2),
        thumb_r=(-0.4, 0.9, 0.1),
        ankle_r=(-0.17, 0.19, -0.25),
    )
    swaying = Pose(
        shift=(0, -0.08, -0.3),
        hips=(-3, 0, 0),
        torso=(-10, 6, -5),
        head=(-14, -8, -6),
        wrist_l=(0.22, -0.3, 0.16),
        thumb_r=(-0.5, 0.4, 0.75),
        ankle_l=(0.17, 0.18, -0.25),
        ankle_r=(-0.17, 0.12, -0.45),
    )
    kneeling = Pose(
        shift=(0, -0.31, -0.28),
        hips=(6, 0, 0),
        torso=(14, 0, 3),
        head=(20, 0, 5),
        wrist_l=(0.2, -0.3, 0.18),
        wrist_r=(-0.2, -0.38, 0.1),
        thumb_r=(-0.6, 0.4, 0.7),
        ankle_l=(0.17, 0.21, -0.45),
        foot_l=(70, 0, 0),
        ankle_r=(-0.17, 0.21, -0.48),
        foot_r=(70, 0, 0),
    )
    toppling = kneeling._replace(
        shift=(0, -0.34, -0.08),
        hips=(48, 0, 0),
        torso=(8, 0, 0),
        head=(-8, 15, 0),
        wrist_l=(0.32, -0.1, 0.18),
        wrist_r=(-0.33, -0.1, 0.16),
        thumb_r=(-0.5, 0.85, 0.1),
    )
    fallen = Pose(
        shift=(0, -0.48, 0.02),
        hips=(87, 0, 0),
        torso=(2, 0, 0),
        head=(-4, 55, 0),
        wrist_l=(0.33, 0.12, 0.12),
        thumb_l=(-0.4, 0.9, 0),
        wrist_r=(-0.38, -0.08, 0.14),
        thumb_r=(-0.45, 0.9, 0.03),
        ankle_l=(0.24, 0.15, -0.48),
        foot_l=(145, 20, 0),
        ankle_r=(-0.17, 0.15, -0.52),
        foot_r=(150, -10, 0),
    )
    bouncing = fallen._replace(
        shift=(0, -0.45, 0.03),
        torso=(-8, 0, 0),
        ankle_l=(0.24, 0.3, -0.44),
        ankle_r=(-0.17, 0.24, -0.49),
    )
    return _tween(
        {
            0: STANCE,
            4: reeling,
            10: swaying,
            16: kneeling,
            21: kneeling._replace(shift=(0, -0.3, -0.26), hips=(11, 0, 0), head=(26, 0, 5)),
            26: toppling,
            29: fallen,
            32: bouncing,
            36: fallen,
            42: fallen._replace(head=(0, 60, 0)),
        }
    )


def _tween(keys: dict[int, Pose]) -> list[Pose]:
    return [Pose(*sample(keys, frame)) for frame in range(max(keys) + 1)]
