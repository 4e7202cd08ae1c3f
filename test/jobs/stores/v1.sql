BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE events (
	id INTEGER NOT NULL,
	job INTEGER NOT NULL,
	stamp DOUBLE NOT NULL,
	status TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES(1,1,1.79854128005949449537e+09,'pending','added');
INSERT INTO "events" VALUES(2,2,1.79854128192160129542e+09,'pending','added');
INSERT INTO "events" VALUES(3,3,1.79854128364417815205e+09,'pending','added');
INSERT INTO "events" VALUES(4,4,1.79854128538933706279e+09,'pending','added');
INSERT INTO "events" VALUES(5,5,1.79854129849217796331e+09,'pending','a part of job 2');
INSERT INTO "events" VALUES(6,6,1.79854129849217796331e+09,'pending','a part of job 2');
INSERT INTO "events" VALUES(7,2,1.79854129849217796331e+09,'running','its parts are jobs 5 to 6');
INSERT INTO "events" VALUES(8,3,1.79854129905725455287e+09,'pending','Which bottle do you mean: red bottle, blue bottle?');
INSERT INTO "events" VALUES(9,3,1.79854129905725455287e+09,'pending','a notice is posted');
INSERT INTO "events" VALUES(10,4,1.798541299581451416e+09,'rejected','I have no skill to dance. I can fetch, put away, open, close, wipe and switch.');
INSERT INTO "events" VALUES(11,4,1.798541299581451416e+09,'rejected','a notice is posted');
INSERT INTO "events" VALUES(12,5,1.79854130010365295408e+09,'claimed','by lockstep');
INSERT INTO "events" VALUES(13,5,1.79854130011382937429e+09,'preflight_checking','');
INSERT INTO "events" VALUES(14,5,1.79854130024014782903e+09,'running','');
INSERT INTO "events" VALUES(15,5,1.79854132618406271936e+09,'finalizing','');
INSERT INTO "events" VALUES(16,5,1.79854132618769311903e+09,'awaiting_verification','');
INSERT INTO "events" VALUES(17,5,1.79854132619086313246e+09,'verifying','');
INSERT INTO "events" VALUES(18,5,1.79854132621320366857e+09,'succeeded','The apple is on the tray.');
INSERT INTO "events" VALUES(19,6,1.79854132626477742195e+09,'claimed','by lockstep');
INSERT INTO "events" VALUES(20,6,1.79854132627241063112e+09,'preflight_checking','');
INSERT INTO "events" VALUES(21,6,1.79854132637941551212e+09,'running','');
INSERT INTO "events" VALUES(22,6,1.79854134675916957851e+09,'finalizing','');
INSERT INTO "events" VALUES(23,6,1.79854134676402401928e+09,'awaiting_verification','');
INSERT INTO "events" VALUES(24,6,1.79854134676808929439e+09,'verifying','');
INSERT INTO "events" VALUES(25,6,1.79854134679054403307e+09,'succeeded','The coffee can is in the trash can.');
INSERT INTO "events" VALUES(26,2,1.79854134679054403307e+09,'succeeded','The apple is on the tray. The coffee can is in the trash can.');
INSERT INTO "events" VALUES(27,3,1.79854134901199460032e+09,'pending','answered ''blue''');
INSERT INTO "events" VALUES(28,7,1.7985415791995568275e+09,'pending','added');
CREATE TABLE handovers (
	name TEXT NOT NULL,
	stamp DOUBLE NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE jobs (
	id INTEGER NOT NULL,
	name TEXT NOT NULL,
	"key" TEXT,
	text TEXT NOT NULL,
	status TEXT NOT NULL,
	waits_for TEXT NOT NULL,
	asker TEXT NOT NULL,
	target TEXT NOT NULL,
	language TEXT NOT NULL,
	schedule TEXT NOT NULL,
	zone TEXT NOT NULL,
	origin TEXT NOT NULL,
	notify TEXT NOT NULL,
	question TEXT NOT NULL,
	robot TEXT NOT NULL,
	code TEXT NOT NULL,
	message TEXT NOT NULL,
	verdict TEXT NOT NULL,
	lesson TEXT NOT NULL,
	token TEXT NOT NULL,
	priority INTEGER NOT NULL,
	retries INTEGER NOT NULL,
	attempts INTEGER NOT NULL,
	revision INTEGER NOT NULL,
	cuts INTEGER NOT NULL,
	parent INTEGER,
	blocker INTEGER,
	created DOUBLE NOT NULL,
	updated DOUBLE NOT NULL,
	timeout_s DOUBLE NOT NULL,
	due DOUBLE,
	deadline DOUBLE,
	lease_until DOUBLE,
	began DOUBLE,
	escalate BOOLEAN NOT NULL,
	"after" JSON NOT NULL,
	otherwise JSON NOT NULL,
	goals JSON NOT NULL,
	options JSON NOT NULL,
	answers JSON NOT NULL,
	refusal JSON NOT NULL,
	artifacts JSON NOT NULL,
	dialogue JSON NOT NULL,
	given JSON NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (name),
	UNIQUE ("key")
);
INSERT INTO "jobs" VALUES(1,'job_d7d80dc27419',NULL,'bring the pill box','pending','schedule','','','','0 8 * * *','Etc/UTC','','failure','','','','','','','',50,0,0,0,0,NULL,NULL,1.79854128005949449537e+09,1.79854128005949449537e+09,3000.0,1798617600.0,NULL,NULL,NULL,0,'[]','[]','[]','[]','[]','[]','[]','{}','{}');
INSERT INTO "jobs" VALUES(2,'job_b845d3b17ff8',NULL,'put the apple on the tray and throw away the coffee can','succeeded','','','','','','Etc/UTC','','failure','','','','The apple is on the tray. The coffee can is in the trash can.','success','','',50,0,0,0,0,NULL,NULL,1.79854128192160129542e+09,1.79854134679054403307e+09,3000.0,NULL,NULL,NULL,NULL,0,'[]','["go to the table"]','[["on", "apple", "tray"], ["in", "coffee can", "trash can"]]','[]','[]','[]','[]','{}','{}');
INSERT INTO "jobs" VALUES(3,'job_1299b6a15bb7',NULL,'bring me the bottle','pending','robot','','','','','Etc/UTC','','failure','','','','','','','',50,0,0,1,0,NULL,NULL,1.79854128364417815205e+09,1.79854134901199460032e+09,3000.0,NULL,NULL,NULL,NULL,0,'[]','[]','[]','[]','["blue"]','[]','[]','{"state": "{\"request\":\"bring me the bottle\",\"reading\":\"\",\"answers\":[]}", "question": "Which bottle do you mean: red bottle, blue bottle?", "options": ["red bottle", "blue bottle"]}','{}');
INSERT INTO "jobs" VALUES(4,'job_513359f5482b',NULL,'dance the tango','rejected','','','','','','Etc/UTC','','failure','','','refused','I have no skill to dance. I can fetch, put away, open, close, wipe and switch.','','','',50,0,0,0,0,NULL,NULL,1.79854128538933706279e+09,1.798541299581451416e+09,3000.0,NULL,NULL,NULL,NULL,0,'[]','[]','[]','[]','[]','[{"code": "skills", "field": "text", "expected": "what this robot can do", "found": "I have no skill to dance. I can fetch, put away, open, close, wipe and switch.", "fix": "word it anew, or give it to another robot"}]','[]','{}','{}');
INSERT INTO "jobs" VALUES(5,'job_32cf5455f258',NULL,'the apple is on the tray','succeeded','','','','en','','Etc/UTC','part','never','','lockstep','','The apple is on the tray.','success','','',50,0,1,0,0,2,NULL,1.79854129849217796331e+09,1.79854132621320366857e+09,3000.0,NULL,NULL,NULL,1.0011199999999989814e+03,0,'[]','[]','[["on", "apple", "tray"]]','[]','[]','[]','[{"kind": "run", "robot": "lockstep", "id": "19700101-001641-1", "path": "/var/lib/kcare/traces/simulated/19700101-001641-1"}, {"kind": "jpg", "robot": "lockstep", "path": "/var/lib/kcare/jobs/artifacts/1798541298-5-1-final.jpg"}]','{}','{}');
INSERT INTO "jobs" VALUES(6,'job_fecfdfe77da5',NULL,'the coffee can is in the trash can','succeeded','','','','en','','Etc/UTC','part','never','','lockstep','','The coffee can is in the trash can.','success','','',50,0,1,0,0,2,NULL,1.79854129849217796331e+09,1.79854134679054403307e+09,3000.0,NULL,NULL,NULL,1.09251999999991585357e+03,0,'[5]','[]','[["in", "coffee can", "trash can"]]','[]','[]','[]','[{"kind": "run", "robot": "lockstep", "id": "19700101-001812-1", "path": "/var/lib/kcare/traces/simulated/19700101-001812-1"}, {"kind": "jpg", "robot": "lockstep", "path": "/var/lib/kcare/jobs/artifacts/1798541298-6-1-final.jpg"}]','{}','{}');
INSERT INTO "jobs" VALUES(7,'job_699ab9ecc612',NULL,'약통 가져다줘','pending','schedule','','','','0 20 * * *','Etc/UTC','','failure','','','','','','','',50,0,0,0,0,NULL,NULL,1.7985415791995568275e+09,1.7985415791995568275e+09,3000.0,1798574400.0,NULL,NULL,NULL,0,'[]','[]','[]','[]','[]','[]','[]','{}','{}');
CREATE TABLE links (
	needed INTEGER NOT NULL,
	job INTEGER NOT NULL,
	PRIMARY KEY (needed, job)
);
INSERT INTO "links" VALUES(5,6);
CREATE TABLE locks (
	name TEXT NOT NULL,
	job INTEGER NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE messages (
	"key" TEXT NOT NULL,
	reply TEXT NOT NULL,
	PRIMARY KEY ("key")
);
CREATE TABLE notices (
	id INTEGER NOT NULL,
	"key" TEXT,
	due DOUBLE,
	sent DOUBLE,
	stamp DOUBLE NOT NULL,
	channel TEXT NOT NULL,
	address TEXT NOT NULL,
	title TEXT NOT NULL,
	body TEXT NOT NULL,
	tries INTEGER NOT NULL,
	PRIMARY KEY (id),
	UNIQUE ("key")
);
INSERT INTO "notices" VALUES(1,NULL,1.79854129905725455287e+09,NULL,1.79854129905725455287e+09,'','','Job 3 needs an answer: bring me the bottle','Which bottle do you mean: red bottle, blue bottle?
Reply: answer 3 red bottle|blue bottle',0);
INSERT INTO "notices" VALUES(2,NULL,1.798541299581451416e+09,NULL,1.798541299581451416e+09,'','','Job 4 rejected: dance the tango','I have no skill to dance. I can fetch, put away, open, close, wipe and switch.',0);
CREATE TABLE registry (
	kind TEXT NOT NULL,
	id TEXT NOT NULL,
	entry JSON NOT NULL,
	PRIMARY KEY (kind, id)
);
CREATE TABLE robots (
	name TEXT NOT NULL,
	home TEXT NOT NULL,
	kind TEXT NOT NULL,
	state TEXT NOT NULL,
	detail TEXT NOT NULL,
	zone TEXT NOT NULL,
	seen DOUBLE NOT NULL,
	lease_s DOUBLE NOT NULL,
	bids JSON NOT NULL,
	world JSON NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "robots" VALUES('lockstep','robot:/var/lib/kcare','simulated','gone','','',1.79854134680957722662e+09,30.0,'{}','{"objects": {"cup": {"place": "table", "source": "site"}, "coffee can": {"place": "gripper", "source": "move"}, "apple": {"place": "tray", "source": "place"}, "towel": {"place": "counter", "source": "site"}, "phone": {"place": "nightstand", "source": "site"}, "red bottle": {"place": "shelf", "source": "site"}, "blue bottle": {"place": "shelf", "source": "site"}, "pill box": {"place": "drawer", "source": "site"}}, "ajar": []}');
CREATE INDEX jobs_in_turn ON jobs (waits_for, priority DESC, id);
CREATE INDEX jobs_due ON jobs (waits_for, due);
CREATE INDEX jobs_late ON jobs (status, deadline);
CREATE INDEX jobs_leased ON jobs (lease_until);
CREATE INDEX jobs_parent ON jobs (parent);
CREATE INDEX ix_events_job ON events (job);
CREATE INDEX ix_notices_due ON notices (due);
COMMIT;
