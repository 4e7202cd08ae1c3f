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
INSERT INTO "events" VALUES(1,1,1.79854438219538831714e+09,'pending','added');
INSERT INTO "events" VALUES(2,2,1.79854438225715708736e+09,'pending','added');
INSERT INTO "events" VALUES(3,3,1.79854438226584243776e+09,'pending','added');
INSERT INTO "events" VALUES(4,4,1.79854438227539515501e+09,'pending','added');
INSERT INTO "events" VALUES(5,5,1.79854438588100242618e+09,'pending','the fallback of job 2');
INSERT INTO "events" VALUES(6,2,1.79854438588100242618e+09,'replanned','I have no skill to sing. I can fetch, put away, open, close, wipe and switch. Job 5 takes its place.');
INSERT INTO "events" VALUES(7,5,1.79854438647488975525e+09,'claimed','by lockstep');
INSERT INTO "events" VALUES(8,5,1.79854438648681020738e+09,'preflight_checking','');
INSERT INTO "events" VALUES(9,5,1.79854438665711379051e+09,'running','');
INSERT INTO "events" VALUES(10,5,1.79854438844130206103e+09,'finalizing','');
INSERT INTO "events" VALUES(11,5,1.7985443884485142231e+09,'awaiting_verification','');
INSERT INTO "events" VALUES(12,5,1.79854438845256567e+09,'verifying','');
INSERT INTO "events" VALUES(13,5,1.79854438846455168721e+09,'succeeded','I am at table.');
INSERT INTO "events" VALUES(14,3,1.79854438849472522731e+09,'pending','Which bottle do you mean: red bottle, blue bottle?');
INSERT INTO "events" VALUES(15,3,1.79854438849472522731e+09,'pending','a notice is posted');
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
	queued DOUBLE NOT NULL,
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
INSERT INTO "jobs" VALUES(1,'job_d8777cf6c455',NULL,'약통 가져다줘','pending','schedule','','','','0 20 * * *','Etc/UTC','','failure','','','','','','','',50,0,0,0,0,NULL,NULL,1.79854438219538831714e+09,1.79854438219538831714e+09,1.79854438219538831714e+09,3000.0,1798574400.0,NULL,NULL,NULL,0,'[]','[]','[]','[]','[]','[]','[]','{}','{}');
INSERT INTO "jobs" VALUES(2,'job_f5165de235ce',NULL,'sing','replanned','','','','','','Etc/UTC','','failure','','','refused','I have no skill to sing. I can fetch, put away, open, close, wipe and switch.','replan','','',50,0,0,0,0,NULL,NULL,1.79854438225715708736e+09,1.79854438588100242618e+09,1.79854438225715708736e+09,3000.0,NULL,NULL,NULL,NULL,0,'[]','["go to the table"]','[]','[]','[]','[{"code": "skills", "field": "text", "expected": "what this robot can do", "found": "I have no skill to sing. I can fetch, put away, open, close, wipe and switch.", "fix": "word it anew, or give it to another robot"}]','[]','{}','{}');
INSERT INTO "jobs" VALUES(3,'job_d09996159468','k','bring me the bottle','pending','answer','','','','','Etc/UTC','','failure','Which bottle do you mean: red bottle, blue bottle?','','','','','','',50,0,0,0,0,NULL,NULL,1.79854438226584243776e+09,1.79854438849472522731e+09,1.79854438226584243776e+09,3000.0,NULL,NULL,NULL,NULL,0,'[]','[]','[]','["red bottle", "blue bottle"]','[]','[]','[]','{"state": "{\"request\":\"bring me the bottle\",\"reading\":\"\",\"answers\":[]}", "question": "Which bottle do you mean: red bottle, blue bottle?", "options": ["red bottle", "blue bottle"]}','{"order": {"priority": 50, "after": [], "at": null, "every": null, "deadline": null, "retries": 0, "timeout_s": 3000.0, "otherwise": [], "escalate": false, "notify": "failure", "target": null, "language": "", "text": "bring me the bottle"}}');
INSERT INTO "jobs" VALUES(4,'job_2fea01dc8f56',NULL,'go to the shelf','pending','jobs','','','','','Etc/UTC','','failure','','','','','','','',50,0,0,0,0,NULL,NULL,1.79854438227539515501e+09,1.79854438227539515501e+09,1.79854438227539515501e+09,3000.0,NULL,NULL,NULL,NULL,0,'[3]','[]','[]','[]','[]','[]','[]','{}','{}');
INSERT INTO "jobs" VALUES(5,'job_7a48ff7980d1',NULL,'go to the table','succeeded','','','','en','','Etc/UTC','fallback','failure','','lockstep','','I am at table.','success','','',50,0,1,0,0,2,NULL,1.79854438588100242618e+09,1.79854438846455168721e+09,1.79854438225715708736e+09,3000.0,NULL,NULL,NULL,1.00095999999999912691e+03,0,'[]','[]','[["robot_at", "table"]]','[]','[]','[]','[{"kind": "run", "robot": "lockstep", "id": "19700101-001640-1", "path": "/var/lib/kcare/traces/simulated/19700101-001640-1"}]','{}','{}');
CREATE TABLE links (
	needed INTEGER NOT NULL,
	job INTEGER NOT NULL,
	PRIMARY KEY (needed, job)
);
INSERT INTO "links" VALUES(3,4);
CREATE TABLE locks (
	name TEXT NOT NULL,
	job INTEGER NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE messages (
	"key" TEXT NOT NULL,
	reply TEXT NOT NULL,
	stamp DOUBLE NOT NULL,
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
INSERT INTO "notices" VALUES(1,NULL,1.79854438849472522731e+09,NULL,1.79854438849472522731e+09,'','','Job 3 needs an answer: bring me the bottle','Which bottle do you mean: red bottle, blue bottle?
Reply: answer 3 red bottle|blue bottle',0);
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
INSERT INTO "robots" VALUES('lockstep','robot:/var/lib/kcare','simulated','gone','','',1.79854438850895667081e+09,30.0,'{}','{"objects": {"cup": {"place": "table", "source": "site"}, "coffee can": {"place": "counter", "source": "site"}, "apple": {"place": "counter", "source": "site"}, "towel": {"place": "counter", "source": "site"}, "phone": {"place": "nightstand", "source": "site"}, "red bottle": {"place": "shelf", "source": "site"}, "blue bottle": {"place": "shelf", "source": "site"}, "pill box": {"place": "drawer", "source": "site"}}, "ajar": []}');
CREATE INDEX jobs_in_turn ON jobs (waits_for, priority DESC, queued, id);
CREATE INDEX jobs_due ON jobs (waits_for, due);
CREATE INDEX jobs_late ON jobs (status, deadline);
CREATE INDEX jobs_leased ON jobs (lease_until);
CREATE INDEX jobs_parent ON jobs (parent);
CREATE INDEX ix_events_job ON events (job);
CREATE INDEX ix_notices_due ON notices (due);
COMMIT;
