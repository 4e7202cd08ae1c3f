"""The folder in which Gazebo looks for kcare's system. Nothing else may lie here."""
