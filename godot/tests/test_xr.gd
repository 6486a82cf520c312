extends "res://case.gd"
## TreadXRBody3D, driven by scripted trackers.

var head := XRPositionalTracker.new()
var left := XRControllerTracker.new()
var right := XRControllerTracker.new()
var origin := XROrigin3D.new()
var body := TreadXRBody3D.new()


func _ready() -> void:
	head.type = XRServer.TRACKER_HEAD
	head.name = &"head"
	left.name = &"left_hand"
	right.name = &"right_hand"
	for tracker: XRPositionalTracker in [head, left, right]:
		XRServer.add_tracker(tracker)
	hold(head, Vector3(0, 1.7, 0))
	hold(left, Vector3(-0.2, 1.2, -0.3))
	hold(right, Vector3(0.2, 1.2, -0.3))
	add_floor()
	body.tuning = TreadXRTuning.new()
	origin.add_child(body)
	add_child(origin)


func _exit_tree() -> void:
	for tracker: XRPositionalTracker in [head, left, right]:
		XRServer.remove_tracker(tracker)


func hold(tracker: XRPositionalTracker, at: Vector3, yaw := 0.0) -> void:
	var pose := Transform3D(Basis(Vector3.UP, yaw), at)
	var still := Vector3.ZERO
	tracker.set_pose(&"default", pose, still, still, XRPose.XR_TRACKING_CONFIDENCE_HIGH)


func eyes() -> Vector3:
	return origin.transform * head.get_pose(&"default").transform.origin


func test_the_stick_walks_where_the_head_looks_and_up_stairs() -> void:
	add_stairs()
	hold(head, Vector3(0, 1.7, 0), PI / 2)
	await ticks(2)
	left.set_input(&"primary", Vector2(1, 0))
	await ticks(180)
	left.set_input(&"primary", Vector2.ZERO)
	await ticks(40)
	check_at(body.global_position, Vector3(0, 1.8, -6), 0.02, "the body")
	check_at(origin.position, body.global_position, 0.005, "the origin")


func test_walking_in_the_room_moves_the_body_and_not_the_origin() -> void:
	add_box(Vector3(0.2, 4, 4), Vector3(1.6, 2, 0))
	for i in 101:
		hold(head, Vector3(0.01 * i, 1.7, 0))
		await ticks(1)
	check_at(body.global_position, Vector3(1, 0, 0), 0.005, "the body")
	check_at(origin.position, Vector3.ZERO, 0.005, "the origin")
	check(body.fade == 0 and not body.blocked, "nothing is in the way")
	for i in 80:
		hold(head, Vector3(1 + 0.01 * i, 1.7, 0))
		await ticks(1)
	check(
		body.fade == 1 and body.blocked and body.global_position.x < 1.31, "the head is in a wall"
	)


func test_a_snap_turn_keeps_the_head_still() -> void:
	await ticks(2)
	hold(head, Vector3(0.4, 1.7, 0))
	await ticks(5)
	var turns := record(body.snap_turned)
	var before := eyes()
	right.set_input(&"primary", Vector2(1, 0))
	await ticks(30)
	check(turns.size() == 1, "one turn")
	check_near(origin.rotation.y, deg_to_rad(-30), 1e-4, "the room's yaw")
	check_at(eyes(), before, 1e-3, "the head")


func test_a_teleport_by_the_arc_and_by_the_game() -> void:
	await ticks(2)
	var teleports := record(body.teleported)
	right.set_input(&"primary", Vector2(0, 1))
	await ticks(3)
	check(body.can_teleport and body.teleport_arc.size() > 2, "the arc finds the floor")
	var target := body.teleport_target
	right.set_input(&"primary", Vector2.ZERO)
	await ticks(3)
	check(teleports.size() == 1 and target.z < -2 and body.teleport_arc.is_empty(), "one teleport")
	check_at(body.global_position, target, 0.01, "the feet")
	origin.position = Vector3(20, 0, 0)
	await ticks(3)
	check_at(body.global_position, Vector3(20, 0, 0), 0.005, "the feet once the origin was moved")


func test_lost_tracking_and_lost_focus_halt_the_body() -> void:
	left.set_input(&"primary", Vector2(0, 1))
	await ticks(30)
	check(body.vignette > 0, "the vignette closes")
	right.invalidate_pose(&"default")
	await ticks(2)
	check(body.get_real_velocity() == Vector3.ZERO, "a lost hand halts the body")
	hold(right, Vector3(0.2, 1.2, -0.3))
	await ticks(2)
	check_near(body.get_real_velocity().z, -2, 0.01, "the speed once the hand is back")
	body.has_focus = false
	await ticks(2)
	check(body.get_real_velocity() == Vector3.ZERO, "lost focus halts the body")


func test_a_hand_climbs_a_climbable_body() -> void:
	add_box(Vector3(4, 6, 1), Vector3(0, 3, -0.85)).add_to_group(&"climbable")
	hold(right, Vector3(0.2, 1.9, -0.33))
	await ticks(5)
	right.set_input(&"grip", 1.0)
	for i in 51:
		hold(right, Vector3(0.2, 1.9 - 0.01 * i, -0.33))
		await ticks(1)
	check(body.gait == &"climbing", "the gait is %s" % body.gait)
	check_near(body.global_position.y, 0.5, 0.02, "the height")
