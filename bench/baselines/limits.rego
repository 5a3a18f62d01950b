# Five limits on a Terraform plan, for conftest. Every lookup goes through an index that is built once.
package main

planned(type) := {change.address: change.change.after |
	some change in input.resource_changes
	change.type == type
}

clusters := planned("alicloud_polardb_cluster")

instances := planned("alicloud_dts_synchronization_instance")

jobs := planned("alicloud_dts_synchronization_job")

parameters[address] := {entry.name: entry.value | some entry in cluster.parameters} if {
	some address, cluster in clusters
}

# Ids are unknown in a plan, so a job is tied to its clusters and its instance by the configuration's references.
links[block.address] := {
	"source": block.expressions.source_endpoint_instance_id.references[1],
	"destination": block.expressions.destination_endpoint_instance_id.references[1],
	"instance": block.expressions.dts_instance_id.references[1],
} if {
	some block in input.configuration.root_module.resources
	block.type == "alicloud_dts_synchronization_job"
}

two_way[address] := link if {
	some address, link in links
	instances[link.instance].sync_architecture == "bidirectional"
}

# Each end of a link is the source of one direction.
peers[link.source] contains link.destination if some link in two_way

deny contains sprintf("polardb-binlog-enabled %s", [address]) if {
	some address, link in links
	clusters[link.source].loose_polar_log_bin != "ON"
}

deny contains sprintf("binlog-retention %s", [address]) if {
	some address, link in links
	seconds := to_number(parameters[link.source].binlog_expire_logs_seconds)
	seconds > 0
	seconds < 259200
}

deny contains sprintf("destination-server-charset %s", [address]) if {
	some address, link in links
	jobs[address].structure_initialization
	parameters[link.destination].character_set_server != "utf8mb4"
}

deny contains sprintf("two-way-pair-only %s", [address]) if {
	some address, link in two_way
	count(peers[link.source]) > 1
}

deny contains sprintf("table-count-limit %s", [address]) if {
	some address, job in jobs
	databases := json.unmarshal(job.db_list)
	sum([count(database.Table) | some database in databases]) > 1000
	some database in databases
	some name, table in database.Table
	table.name != name
}
