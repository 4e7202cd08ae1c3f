<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <!-- What was sent to a killed process stays in the sender's segment. By default it splinters the
         segment until no image fits, for good. With room for twice the most that can stay
         (capacity times message size), there is always a gap for one more message. -->
    <transport_descriptor>
      <transport_id>roomy</transport_id>
      <type>SHM</type>
      <maxMessageSize>8000</maxMessageSize>
      <port_queue_capacity>256</port_queue_capacity>
      <segment_size>4194304</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="kcare" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>roomy</transport_id></userTransports>
      <builtin>
        <discovery_config>
          <!-- By default a killed server stays matched for 20 s, and calls meant for its heir go to it. -->
          <leaseDuration><sec>2</sec><nanosec>500000000</nanosec></leaseDuration>
          <leaseAnnouncement><sec>0</sec><nanosec>700000000</nanosec></leaseAnnouncement>
          <!-- Some peers are missed when many start at once, and by default tried again after 3 s. -->
          <initialAnnouncements>
            <count>25</count>
            <period><sec>0</sec><nanosec>200000000</nanosec></period>
          </initialAnnouncements>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
