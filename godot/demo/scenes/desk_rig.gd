extends Node
## Stands in for a headset and its controllers when there is none, with trackers that keys move.

const ROOM_SPEED := 1.0
const HAND := Vector3(0.18, -0.22, -0.4)

var _head := XRPositionalTracker.new()
var _left := XRControllerTracker.new()
var _right := XRControllerTracker.new()
var _trackers: Array[XRPositionalTracker] = []
var _eyes := Vector3(0, 1.7, 0)


func _ready() -> void:
	if XRServer.primary_interface != null:
		set_process(false)
		return
	_head.type = XRServer.TRACKER_HEAD
	_head.name = &"head"
	_left.name = &"left_hand"
	_right.name = &"right_hand"
	_trackers = [_head, _left, _right]
	for tracker in _trackers:
		XRServer.add_tracker(tracker)


func _exit_tree() -> void:
	for tracker in _trackers:
		XRServer.remove_tracker(tracker)


func _process(delta: float) -> void:
	_eyes.z += _axis(KEY_I, KEY_K) * ROOM_SPEED * delta
	_hold(_head, &"default", _eyes, -0.2)
	_hold(_left, &"aim", _eyes + HAND * Vector3(-1, 1, 1), 0)
	_hold(_right, &"aim", _eyes + HAND, 0.05)
	_left.set_input(&"primary", Vector2(_axis(KEY_A, KEY_D), _axis(KEY_S, KEY_W)))
	_right.set_input(&"primary", Vector2(_axis(KEY_Q, KEY_E), _axis(KEY_G, KEY_T)))


func _axis(negative: Key, positive: Key) -> float:
	return (
		float(Input.is_physical_key_pressed(positive))
		- float(Input.is_physical_key_pressed(negative))
	)


func _hold(tracker: XRPositionalTracker, pose: StringName, at: Vector3, pitch: float) -> void:
	var place := Transform3D(Basis(Vector3.RIGHT, pitch), at)
	tracker.set_pose(pose, place, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH)
