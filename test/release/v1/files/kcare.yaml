# For `kcare up --config FILE` and `ros2 launch kcare robot.launch.py params_file:=FILE`.
# A line that is commented out shows the default. A path may be relative to this file.
/**:
  ros__parameters:
    # A bundled site's name, or the path of a site file.
    site: "site.yaml"

    # A bundled robot's name, or the path of a robot file.
    robot: "robot.yaml"

    # Seeds the simulation and every search.
    # seed: 0

    # normal; cautious, which is slow and asks; or shadow, which sends nothing.
    # mode: "normal"

    # A file of what the simulator has, and the robot is not told.
    # sim_truth: ""

    # mujoco or gazebo. Gazebo needs use_sim_time.
    # simulator: "mujoco"

    # Whether ros_gz_bridge carries Gazebo's scans and images.
    # gz_bridge: false

    # Whether time comes from /clock, which a simulator publishes.
    # use_sim_time: false

    # The fastest that the simulator's /clock runs.
    # sim_speed: 1.0

    # What drives the base: bundled or nav2.
    # navigation: "bundled"

    # That of a Nav2 which you start. Without it, the launch file starts one.
    # nav2_namespace: ""

    # Where the pose comes from: drivers, or amcl with Nav2.
    # localization: "drivers"

    # What finds the arm's paths: bundled or moveit.
    # arm_planner: "bundled"

    # Whether cmd_vel and cmd_vel_teleop are TwistStamped, not Twist.
    # cmd_vel_stamped: false

    # The skills that get an action of their own. Each costs some CPU time.
    # skill_actions: ["move", "find", "pick", "place"]

    # Those that picks are routed among: names or card files, with commas between.
    # policies: ""

    # The file with their memory. By default, one under KCARE_HOME.
    # policy_store: ""

    # sage, react, program, or another package's.
    # planner: "sage"

    # An OpenAI-compatible server, such as http://localhost:11434/v1.
    # llm_url: ""

    # The model's name on that server.
    # llm_model: ""

    # Whether the model is sent camera frames.
    # llm_sees: false

    # The model's window, in tokens.
    # llm_context: 4096

    # How long the model has for one plan.
    # llm_timeout_s: 60

    # A file that lists outside MCP tools for the model to consult.
    # llm_tools: ""

    # Whether the dashboard and the API run.
    # dashboard: true

    # The address that they listen on. Any but loopback is served by HTTPS.
    # web_host: "127.0.0.1"

    # Their port. 0 is the first free one from 8642.
    # web_port: 0

    # A PEM file with a certificate and its key. It turns HTTPS on.
    # web_certificate: ""

    # Whether the robot works on the job queue.
    # jobs: true

    # Whether the robot listens and speaks.
    # voice: false

    # What a spoken request starts with.
    # wake_words: ["robot", "로봇", "rô bốt"]

    # A name on the Hugging Face hub, or a folder.
    # whisper_model: "openai/whisper-base"

    # Piper's voices, by name or as .onnx files, one for each language.
    # piper_voices: ["en_US-ljspeech-medium"]
