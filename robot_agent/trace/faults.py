"""The root causes that a trace can name, and what a person can do about each."""

from kcare_core.codes import Code

ADVICE = {
    "object_moved": "Nothing, if it was found. If that is its new home, change `at` in the site.",
    "object_absent": "Put it on one of the site's surfaces, or say where it is.",
    "person_absent": "Ask again when the person is in their seat.",
    "grasp_slipped": "Check that the object and the fingers are clean and dry.",
    "load_dropped": "Pick it up from the floor, and check the gripper's fingers.",
    "work_undone": "Nothing, if it was built again. Keep clear of a build while the robot works.",
    "way_blocked": "Clear the way, and ask again.",
    "no_room": "Make room there, and ask again.",
    "front_shut": "Leave drawers and doors open while the robot uses them.",
    "out_of_reach": "Move it nearer to the edge, and away from other things.",
    "not_taken": "Take it from where it was put. Unless it is too heavy, it can be offered again.",
    "no_answer": "Go and see how they are.",
    "not_verified": "Look whether it was done, and ask again if not.",
    "policy": "Run `kcare policy check`, and read that policy's log.",
    "camera_stalled": "Check the camera's cable and its driver.",
    "vision_down": "Check the detector's server, and the vision_bridge node's log.",
    "model_down": "Check the model's server, or say it in plain words such as 'bring me X'.",
    "safety_refusal": "Remove what the safety monitor names, and ask again.",
    "stopped": "When it is safe, run `kcare reset`.",
    "lost": "Give the robot its true pose, as with `kcare site locate`.",
    "battery": "Let it charge, and ask again.",
    "node_lost": "Read that node's log, under logs/ in KCARE_HOME.",
    "hardware": "Check the drivers.",
    "request": "Answer the question, or say it in other words.",
    "interrupted": "Ask again when the robot is free.",
    "plan_changed": "Nothing: the planner or the program ended a step.",
    "program": "Mend the program at that line.",
    "other": "Ask again. If it repeats, read the logs under KCARE_HOME.",
}
BY_CODE = {
    Code.ABSENT: "object_absent",
    Code.GRASP_FAILED: "grasp_slipped",
    Code.DROPPED: "load_dropped",
    Code.BLOCKED: "way_blocked",
    Code.UNREACHABLE: "out_of_reach",
    Code.NOT_TAKEN: "not_taken",
    Code.NO_ANSWER: "no_answer",
    Code.UNVERIFIED: "not_verified",
    Code.PERCEPTION_UNAVAILABLE: "vision_down",
    Code.POLICY_FAILED: "policy",
    Code.UNSAFE: "safety_refusal",
    Code.ESTOP: "stopped",
    Code.LOST: "lost",
    Code.LOW_BATTERY: "battery",
    Code.NODE_LOST: "node_lost",
    Code.HW_FAULT: "hardware",
    **dict.fromkeys((Code.CLARIFY, Code.REFUSED, Code.NOT_UNDERSTOOD), "request"),
    **dict.fromkeys((Code.BUSY, Code.CANCELLED), "interrupted"),
}
EXPLAINS = {
    Code.PERCEPTION_UNAVAILABLE: ("camera_stalled", "vision_down"),
    Code.BLOCKED: ("way_blocked",),
    Code.NOT_UNDERSTOOD: ("model_down",),
}
"""For a code, the faults that would account for it if a node has reported them."""
WAIT_S = {"camera_stalled": 3.0, "vision_down": 5.0, "way_blocked": 5.0}
"""How long to wait before a retry, for the faults that may clear by themselves."""
