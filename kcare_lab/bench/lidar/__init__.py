"""`kcare bench lidar`: mapping, localising and finding legs in real lidar recordings."""
