import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clock, readXrFrame, XrRig } from 'tread';
import { at, DT, worldWithFloor, near, refuses, run, IDENTITY, trackAll } from './support.mjs';

/** Makes frames that the browser tests' emulator cannot: with null poses, guesses and touchpads. */
function fakeSession() {
    const inputSources = ['left', 'right']
        .map((handedness) => ({ handedness, targetRayMode: 'tracked-pointer' }));
    const poseOf = (part) => part.isLost ? null : {
        emulatedPosition: part.isGuessed ?? false,
        transform: { position: at(0, 1.5, 0), orientation: IDENTITY },
    };
    return ({ head = {}, visibilityState = 'visible', ...hands } = {}) => {
        for (const source of inputSources) {
            const hand = hands[source.handedness] ?? {};
            Object.assign(source, { targetRaySpace: hand, gripSpace: hand, gamepad: hand.gamepad });
        }
        const session = { visibilityState, inputSources };
        return { session, getViewerPose: () => poseOf(head), getPose: poseOf };
    };
}

const frameWith = fakeSession();

test('the body follows the head, and the room stays', (t) => {
    const rig = trackAll(new XrRig(worldWithFloor(t)));
    run(rig, 51, (tick) => trackAll(rig, at(tick / 50, 1.7, 0)));
    near(rig.position, at(1, 0, 0));
    near(rig.view(new Clock()).position, at(0, 0, 0));
});

test('it lands where its arc said, and blinks', (t) => {
    const rig = trackAll(new XrRig(worldWithFloor(t)));
    const clock = new Clock();
    run(rig, 2);
    rig.view(clock);
    rig.command.teleport = true;
    rig.step(DT);
    assert.ok(rig.isAiming);
    const { verdict, feet, points, pointCount } = rig.aim();
    assert.equal(verdict, 'canLand');
    assert.ok(feet.z < -2);
    near(points, [0.2, 1.2, 0]);
    near(points.subarray(3 * pointCount - 3), [feet.x, feet.y, feet.z]);
    rig.command.teleport = false;
    rig.step(DT);
    assert.ok(rig.did('teleport'));
    near(rig.position, feet);
    assert.equal(rig.view(clock).fade, 1);
});

test('calibration lifts the room', (t) => {
    const rig = trackAll(new XrRig(worldWithFloor(t)), at(0, 1.2, 0));
    run(rig, 3, (tick) => (rig.command.calibrate = tick === 1));
    near(rig.lift, rig.tuning.eyeHeight - 1.2);
});

test('a frame halts the rig for each thing that it lacks', (t) => {
    const rig = new XrRig(worldWithFloor(t));
    const space = new EventTarget();
    for (const [reason, frame] of Object.entries({
        headUntracked: { head: { isGuessed: true } },
        leftHandUntracked: { left: { isLost: true } },
        rightHandUntracked: { right: { isLost: true } },
        noFocus: { visibilityState: 'visible-blurred' },
    })) {
        run(rig, 1, () => readXrFrame(frameWith(), space, rig.command));
        assert.ok(!rig.isHalted());
        run(rig, 1, () => readXrFrame(frameWith(frame), space, rig.command));
        assert.ok(rig.isHalted(reason), reason);
    }
});

test('a controller with only a touchpad and a trigger moves and teleports', (t) => {
    const { command } = new XrRig(worldWithFloor(t));
    const gamepad = { axes: [0.5, -1], buttons: [{ pressed: true }] };
    readXrFrame(frameWith({ left: { gamepad }, right: { gamepad } }), new EventTarget(), command);
    assert.deepEqual([command.right, command.forward, command.turn, command.teleport], [0.5, 1, 0.5, true]);
    refuses(() => readXrFrame(undefined, new EventTarget(), command), /frame must be an XRFrame/);
});

test('a reset of the space recentres once', (t) => {
    const { command } = new XrRig(worldWithFloor(t));
    const space = new EventTarget();
    const read = () => {
        readXrFrame(frameWith(), space, command);
        return command.hash();
    };
    const { command: expected } = new XrRig(worldWithFloor(t));
    read();
    expected.restore(command.save());
    expected.recentre = true;
    expected.recentre = false;
    space.dispatchEvent(new Event('reset'));
    assert.deepEqual([read(), read()], [expected.hash(), expected.hash()]);
});

test('a hand whose position is emulated does not halt the rig', (t) => {
    const rig = new XrRig(worldWithFloor(t));
    run(rig, 1, () => readXrFrame(frameWith({ right: { isGuessed: true } }), new EventTarget(), rig.command));
    assert.equal(rig.command.rightHand.tracking, 'inferred');
    assert.ok(!rig.isHalted());
});

test('every common controller can jump', (t) => {
    const { command } = new XrRig(worldWithFloor(t));
    const pad = (length, pressed) => ({
        gamepad: { axes: [0, 0], buttons: Array.from({ length }, (_, i) => ({ pressed: i === pressed })) },
    });
    const jumps = (length, left, right) => {
        readXrFrame(
            frameWith({ left: pad(length, left), right: pad(length, right) }),
            new EventTarget(),
            command,
        );
        return command.jump;
    };
    // A Quest's, an Index's, a Mixed Reality controller, a Vive wand and bare hands.
    assert.ok(jumps(7, -1, 4) && jumps(5, -1, 4) && jumps(4, -1, 3) && jumps(3, -1, 2) && jumps(1, 0, -1));
    assert.ok(!jumps(7, 0, 3) && !jumps(3, -1, 0));
});

test('a squeeze grips a climbable wall, and pulling down climbs it', (t) => {
    const world = worldWithFloor(t);
    const wall = world.addBox(at(4, 9, 1), { position: at(0, 4.5, -1), isClimbable: true });
    const rig = trackAll(new XrRig(world));
    const squeezing = { gamepad: { axes: [], buttons: [{ pressed: false }, { pressed: true }] } };
    readXrFrame(frameWith({ right: squeezing }), new EventTarget(), rig.command);
    assert.deepEqual([rig.command.leftGrip, rig.command.rightGrip], [false, true]);
    rig.command.rightGrip = false;
    run(rig, 70, (tick) => {
        trackAll(rig).command.rightHand.track(at(0.2, 1.8 - Math.max(tick - 9, 0) / 100, -0.48), IDENTITY);
        rig.command.rightGrip = tick > 4;
    });
    assert.deepEqual([rig.gait, rig.holds[0], rig.holds[1].body], ['climbing', null, wall]);
    near(rig.position.y, 0.6, 0.01);
});
