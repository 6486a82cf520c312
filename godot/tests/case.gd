# gdlint:ignore = max-public-methods
extends Node3D
## The level of one test, with its checks and its building blocks.

const Log := preload("res://log.gd")
const Player := preload("res://player.gd")

const DT := 1.0 / 60.0

var logged: Log
var faults: Array[String] = []
var checks := 0


func check(is_right: bool, what: String) -> void:
	checks += 1
	if not is_right:
		faults.append(what)


func check_near(value: float, expected: float, tolerance: float, what: String) -> void:
	check(absf(value - expected) <= tolerance, "%s is %f, not %f" % [what, value, expected])


func check_between(value: float, low: float, high: float, what: String) -> void:
	check(value >= low and value <= high, "%s is %f, not %f to %f" % [what, value, low, high])


func check_at(point: Vector3, expected: Vector3, tolerance: float, what: String) -> void:
	check(point.distance_to(expected) <= tolerance, "%s is %v, not %v" % [what, point, expected])


## Checks that Godot has logged exactly one line with these words since the last such check.
func check_logged(words: String) -> void:
	var others: Array[String] = []
	for line in logged.lines:
		if not line.contains(words):
			others.append(line)
	var count := logged.lines.size() - others.size()
	check(count == 1, "'%s' was logged %d times" % [words, count])
	logged.lines = others


## Waits until that many physics frames have run. There is one in each frame.
func ticks(count: int) -> void:
	for i in count:
		await get_tree().process_frame


## Calls a function with the time at the start of each physics frame, for the rest of the test.
func animate(function: Callable) -> void:
	var start := Engine.get_physics_frames()
	get_tree().physics_frame.connect(
		func() -> void:
			if is_inside_tree():
				function.call((Engine.get_physics_frames() - start) * DT)
	)


func box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add_shape(body: CollisionObject3D, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position = at
	body.add_child(node, true)
	return node


func add_body(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	body.position = at
	add_shape(body, shape)
	add_child(body, true)
	return body


func add_box(size: Vector3, at: Vector3) -> StaticBody3D:
	return add_body(StaticBody3D.new(), box_shape(size), at)


## Adds a wide floor whose top is at `height`.
func add_floor(height := 0.0, width := 200.0) -> StaticBody3D:
	return add_box(Vector3(width, 1, width), Vector3(0, height - 0.5, 0))


func add_platform(size: Vector3, at: Vector3) -> AnimatableBody3D:
	return add_body(AnimatableBody3D.new(), box_shape(size), at)


func add_crate(kilograms: float, at: Vector3, size := 1.0) -> RigidBody3D:
	var crate := RigidBody3D.new()
	crate.mass = kilograms
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = 0.5
	return add_body(crate, box_shape(Vector3.ONE * size), at)


func add_area(group: StringName, size: Vector3, at: Vector3) -> Area3D:
	var area := Area3D.new()
	if group != &"":
		area.add_to_group(group)
	return add_body(area, box_shape(size), at)


## Adds ten steps of 0.18 by 0.28 m that rise toward -Z from z = -2, and a landing 1.8 m up.
func add_stairs() -> void:
	for i in 10:
		add_box(Vector3(4, 0.18, 20), Vector3(0, 0.18 * i + 0.09, -12.0 - 0.28 * i))


## Adds a TreadCharacter3D whose origin is its feet.
func add_player(feet := Vector3.ZERO) -> Player:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var player := Player.new()
	player.position = feet
	add_shape(player, capsule, Vector3(0, 0.9, 0))
	add_child(player, true)
	return player


func add_walker(feet := Vector3.ZERO) -> TreadWalker3D:
	var walker := TreadWalker3D.new()
	walker.tuning = TreadWalkerTuning.new()
	walker.position = feet
	add_child(walker, true)
	return walker


## Returns where a ray down from a point meets anything but `body`, as Godot has it.
func ground_under(from: Vector3, body: CollisionObject3D) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 3)
	ray.exclude = [body.get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(ray)["position"]


func shape_node_of(body: Node) -> CollisionShape3D:
	return body.get_child(0)


## Returns an array to which each emission of a signal adds its arguments.
func record(emitted: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	emitted.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func flat_speed(velocity: Vector3) -> float:
	return Vector2(velocity.x, velocity.z).length()
