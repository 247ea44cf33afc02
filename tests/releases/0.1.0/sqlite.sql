BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_keys (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	token_hash BLOB NOT NULL, 
	role VARCHAR(255) NOT NULL, 
	revoked_at DATETIME, 
	CONSTRAINT pk_api_keys PRIMARY KEY (id), 
	CONSTRAINT uq_api_keys_token_hash UNIQUE (token_hash)
);
INSERT INTO "api_keys" VALUES('key_01MAPMYY6GHWC60EPBHF45RRV0','default',0,'2026-12-25 13:06:36.368000',X'0F34FC9FA1008BBE6DE7E2463030EDE850493773EDF56980ECB2FF5C9AEA50B8','admin',NULL);
INSERT INTO "api_keys" VALUES('key_01MAPMYZQ6FF5YFPBV7PBC5F59','fixture',0,'2026-12-25 13:06:37.926000',X'B58F55F604350FE20DD429EDAAF9AF7E8923B450E676FED6B6F20C1CF01F2BAE','admin',NULL);
CREATE TABLE audits (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	reward_id VARCHAR(40) NOT NULL, 
	revision INTEGER NOT NULL, 
	threshold DOUBLE NOT NULL, 
	examples TEXT NOT NULL, 
	dataset_version VARCHAR(255), 
	sample INTEGER NOT NULL, 
	verdict VARCHAR(255), 
	report TEXT, 
	status VARCHAR(255) NOT NULL, 
	failure TEXT, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	held_dataset_id VARCHAR(40), 
	CONSTRAINT pk_audits PRIMARY KEY (id), 
	CONSTRAINT fk_audits_held_dataset_id FOREIGN KEY(held_dataset_id) REFERENCES dataset_versions (id), 
	CONSTRAINT fk_audits_reward_id FOREIGN KEY(reward_id) REFERENCES rewards (id)
);
INSERT INTO "audits" VALUES('aud_01MAPMZ0A2SXSB2C3MPM82ZXSQ','fixture',0,'2026-12-25 13:06:38.530000','rwd_01MAPMZ04PN8V4GB5EGM721TSV',1,0.5,'[]','dsv_01MAPMZ08AGCFYWJ93N962PSE6',100,'weak','{"verdict":"weak","summary":{"reward":"rwd_01MAPMZ04PN8V4GB5EGM721TSV","revision":1,"scored":2,"skipped":0,"errors":0,"mean":0.5,"mean_interval":[0.09991667534541426,0.9000833246545857],"stdev":0.7071067811865476,"histogram":[1,0,0,0,0,0,0,0,0,1],"usage":null},"findings":[{"code":"accepts_probe","severity":"warning","message":"The same JSON with hollow values passed 1 of 1 times (probe ''hollow_values''). This reward checks form only, not whether the answer is right. Use it as the gate of a composite, beside a reward that checks content.","probe":"hollow_values","sample_size":1,"examples":[{"example":null,"call":"call_01MAPMZ068JQHWBSW6AM24KCK8","candidate":"{\"answer\":\"\",\"confidence\":0}","reference":null,"score":1.0,"note":null}]},{"code":"too_few_examples","severity":"warning","message":"0 stated examples and 2 calls were scored, which cannot show that the reward works. Give 3 or more examples, some to pass and some to fail, or 20 calls.","probe":null,"sample_size":2,"examples":[]},{"code":"extra_keys","severity":"info","message":"JSON with an extra key passes. If it should not, set \"additionalProperties\": false in a schema.","probe":"extra_keys","sample_size":null,"examples":[{"example":null,"call":"call_01MAPMZ068JQHWBSW6AM24KCK8","candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92,\"unexpected_key\":\"x\"}","reference":null,"score":1.0,"note":null}]}],"probes":13,"judge_calls":0,"usage":null}','succeeded',NULL,15,15,NULL);
CREATE TABLE calls (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	messages TEXT NOT NULL, 
	tools TEXT NOT NULL, 
	output TEXT NOT NULL, 
	reference TEXT, 
	model VARCHAR(255), 
	tag VARCHAR(255), 
	external_id VARCHAR(255), 
	"group" VARCHAR(255), 
	metadata TEXT NOT NULL, 
	split_point INTEGER NOT NULL, 
	prompt_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	approval DOUBLE, 
	feedback VARCHAR(255), 
	CONSTRAINT pk_calls PRIMARY KEY (id), 
	CONSTRAINT uq_calls_project_livemode_external_id UNIQUE (project, livemode, external_id)
);
INSERT INTO "calls" VALUES('call_01MAPMYZSAZA83CPY3N3J10BAT','fixture',0,'2026-12-25 13:06:37.994000','[{"role":"user","content":"NUL \u0000"}]','[]','{"text":"o","tool_calls":[]}','{"z":1180591620717411303424,"a":1}',NULL,NULL,'x',NULL,'{}',896230697,6,5,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ068JQHWBSW6AM24KCK8','fixture',0,'2026-12-25 13:06:38.408000','[{"role":"user","content":"Where is my order?"}]','[]','{"text":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',899324027,9,21,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88N','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 0"}]','[]','{"text":"box store help today week week label box sorry label today soon","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',584723156,7,20,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88Q','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 1"}]','[]','{"text":"gladly label track order help box store help week label today","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',363835123,7,20,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88S','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 2"}]','[]','{"text":"parcel track parcel box label week help sorry track","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',407564,7,17,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88V','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 3"}]','[]','{"text":"parcel track gladly week refund card week today today refund order order today box parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',383487501,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88X','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 4"}]','[]','{"text":"sorry soon refund store soon label store parcel order card today track today","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',51320954,7,23,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ88Z','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 5"}]','[]','{"text":"track store order gladly store week","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',900566312,7,13,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ891','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 6"}]','[]','{"text":"card refund card store card sorry help track parcel label order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',683662022,7,20,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ893','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 7"}]','[]','{"text":"card store order today label soon help gladly","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',683773019,7,16,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ895','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 8"}]','[]','{"text":"today sorry soon soon label store label refund","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',648134520,7,16,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ897','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 9"}]','[]','{"text":"today track today track order soon gladly card soon store soon refund store","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',538007191,7,23,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ899','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 10"}]','[]','{"text":"card help card parcel card order card box help label order help week sorry help label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',488248172,7,26,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ89B','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 11"}]','[]','{"text":"refund today week store refund card track card store gladly label order refund track label order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',184504257,7,28,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24TMB8H2ABH76SPZ89D','fixture',0,'2026-12-25 13:06:40.410000','[{"role":"user","content":"Question 12"}]','[]','{"text":"help card card box track track order sorry card","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',607093217,7,16,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MPW','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 13"}]','[]','{"text":"parcel store parcel parcel week track today gladly today soon today soon soon order parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',776387129,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MPY','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 14"}]','[]','{"text":"soon label sorry week week parcel box","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',671390323,7,14,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQ0','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 15"}]','[]','{"text":"parcel card order track track soon store help gladly store card","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',893358610,7,20,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQ2','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 16"}]','[]','{"text":"order parcel box store parcel week help week card sorry track parcel refund refund refund","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',993320626,7,27,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQ4','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 17"}]','[]','{"text":"label track gladly box parcel card parcel track track help soon","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',312096753,7,20,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQ6','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 18"}]','[]','{"text":"box help parcel order card week sorry today week parcel order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',942458370,7,20,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQ8','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 19"}]','[]','{"text":"help box parcel soon gladly soon order label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',610533350,7,15,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQA','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 20"}]','[]','{"text":"card store refund label today order track help box today help sorry help","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',245957497,7,22,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQC','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 21"}]','[]','{"text":"help gladly store parcel label track","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',322297487,7,13,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQE','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 22"}]','[]','{"text":"refund sorry week parcel week card parcel order label store parcel today week store label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',289331782,7,27,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQG','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 23"}]','[]','{"text":"help store order gladly soon refund soon track order soon today help order track","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',315235602,7,24,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQJ','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 24"}]','[]','{"text":"parcel label order sorry parcel help parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',643014849,7,15,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQM','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 25"}]','[]','{"text":"today soon help gladly today label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',504761053,7,13,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQP','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 26"}]','[]','{"text":"sorry refund order help week order refund track","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',79668223,7,16,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQR','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 27"}]','[]','{"text":"today refund label help today refund box order label card gladly soon today parcel track","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',636963798,7,26,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQT','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 28"}]','[]','{"text":"week label sorry order today order order parcel order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',406650774,7,18,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQW','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 29"}]','[]','{"text":"refund gladly soon store box store order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',656077193,7,14,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MQY','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 30"}]','[]','{"text":"card label store parcel refund track parcel refund track sorry parcel refund parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',450430741,7,25,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MR0','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 31"}]','[]','{"text":"parcel store label store track week parcel label soon box gladly track today refund label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',999838266,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MR2','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 32"}]','[]','{"text":"store today box week refund soon sorry order today week help","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',876355673,7,19,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MR4','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 33"}]','[]','{"text":"track soon parcel box box help gladly label today parcel card parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',577356623,7,21,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MR6','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 34"}]','[]','{"text":"today order order order card help label order today store box order store sorry","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',261869042,7,24,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MR8','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 35"}]','[]','{"text":"card gladly parcel store box soon label refund today","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',891245957,7,17,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRA','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 36"}]','[]','{"text":"week soon refund sorry label refund soon week","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',765006073,7,16,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRC','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 37"}]','[]','{"text":"order help box refund box store parcel soon store store label refund gladly card today store","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',779216193,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRE','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 38"}]','[]','{"text":"label store soon track card track week soon sorry parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',47476354,7,18,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRG','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 39"}]','[]','{"text":"card refund today card help box refund soon card gladly soon today refund order","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',913400837,7,24,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRJ','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 40"}]','[]','{"text":"week order track parcel week label label soon sorry order order week parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',376344235,7,23,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRM','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 41"}]','[]','{"text":"box refund store week today label refund refund today today parcel gladly box parcel card","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',842876090,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRP','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 42"}]','[]','{"text":"box week card card store sorry card refund refund","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',107406141,7,17,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRR','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 43"}]','[]','{"text":"track help box refund soon parcel help parcel refund week store label gladly week","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',986086303,7,25,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRT','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 44"}]','[]','{"text":"card box parcel card today week label store sorry box parcel track order help","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',550311790,7,24,0.0,'bad');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRW','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Question 45"}]','[]','{"text":"order order store today order store parcel card card gladly box store soon card refund today","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',925588491,7,27,1.0,'good');
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRY','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 0"}]','[]','{"text":"order week week label soon gladly box parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',438372758,6,15,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MRZ','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 0"}]','[]','{"text":"store today today card order week store card sorry track order parcel help","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',438372758,6,23,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS1','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 1"}]','[]','{"text":"box help store help gladly card today track track refund card parcel","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',57738331,6,21,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS2','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 1"}]','[]','{"text":"week label sorry refund box box soon box week refund soon card card","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',57738331,6,21,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS4','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 2"}]','[]','{"text":"gladly box track box help week box refund","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',6193903,6,15,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS5','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 2"}]','[]','{"text":"refund box sorry week soon order track week track label week soon soon box","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',6193903,6,23,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS7','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 3"}]','[]','{"text":"gladly today today help week week label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',831465171,6,14,NULL,NULL);
INSERT INTO "calls" VALUES('call_01MAPMZ24VC8Q49EYC6S5P0MS8','fixture',0,'2026-12-25 13:06:40.411000','[{"role":"user","content":"Pair 3"}]','[]','{"text":"sorry soon today refund order today box label card label","tool_calls":[]}',NULL,NULL,NULL,NULL,NULL,'{}',831465171,6,18,NULL,NULL);
CREATE TABLE dataset_calls (
	dataset_id VARCHAR(40) NOT NULL, 
	call_id VARCHAR(40) NOT NULL, 
	split VARCHAR(255) NOT NULL, 
	tokens INTEGER NOT NULL, 
	reference TEXT, 
	CONSTRAINT pk_dataset_calls PRIMARY KEY (dataset_id, call_id), 
	CONSTRAINT fk_dataset_calls_call_id FOREIGN KEY(call_id) REFERENCES calls (id), 
	CONSTRAINT fk_dataset_calls_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset_versions (id) ON DELETE CASCADE
);
INSERT INTO "dataset_calls" VALUES('dsv_01MAPMZ08AGCFYWJ93N962PSE6','call_01MAPMYZSAZA83CPY3N3J10BAT','train',11,'{"z":1180591620717411303424,"a":1}');
INSERT INTO "dataset_calls" VALUES('dsv_01MAPMZ08AGCFYWJ93N962PSE6','call_01MAPMZ068JQHWBSW6AM24KCK8','train',30,NULL);
CREATE TABLE dataset_names (
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	versions INTEGER NOT NULL, 
	CONSTRAINT pk_dataset_names PRIMARY KEY (project, livemode, name)
);
INSERT INTO "dataset_names" VALUES('fixture',0,'d',1);
CREATE TABLE dataset_versions (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	version INTEGER NOT NULL, 
	holdout DOUBLE NOT NULL, 
	reference_from VARCHAR(255), 
	totals TEXT NOT NULL, 
	CONSTRAINT pk_dataset_versions PRIMARY KEY (id)
);
INSERT INTO "dataset_versions" VALUES('dsv_01MAPMZ08AGCFYWJ93N962PSE6','fixture',0,'2026-12-25 13:06:38.474000','d',1,0.1,NULL,'{"counts":{"total":2,"train":2,"holdout":0},"with_reference":1,"tokens":{"train":{"prompt":15,"output":26},"holdout":{"prompt":0,"output":0}}}');
CREATE TABLE evaluation_results (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	evaluation_id VARCHAR(40) NOT NULL, 
	call_id VARCHAR(40) NOT NULL, 
	reward_id VARCHAR(40) NOT NULL, 
	status VARCHAR(255) NOT NULL, 
	score DOUBLE, 
	explanation TEXT, 
	detail TEXT, 
	CONSTRAINT pk_evaluation_results PRIMARY KEY (id), 
	CONSTRAINT fk_evaluation_results_call_id FOREIGN KEY(call_id) REFERENCES calls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_evaluation_results_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_evaluation_results_call_id_evaluation_id_reward_id UNIQUE (call_id, evaluation_id, reward_id)
);
INSERT INTO "evaluation_results" VALUES('res_01MAPMZ1DY7BT06ZH0RQVQB8EJ','fixture',0,'2026-12-25 13:06:39.678000','eval_01MAPMZ1BDH8Q4JMJMM7BXB3WB','call_01MAPMYZSAZA83CPY3N3J10BAT','rwd_01MAPMZ04PN8V4GB5EGM721TSV','scored',0.0,NULL,'{"errors":[{"path":"$","message":"output is not valid JSON"}]}');
INSERT INTO "evaluation_results" VALUES('res_01MAPMZ1DY7BT06ZH0RQVQB8EK','fixture',0,'2026-12-25 13:06:39.678000','eval_01MAPMZ1BDH8Q4JMJMM7BXB3WB','call_01MAPMZ068JQHWBSW6AM24KCK8','rwd_01MAPMZ04PN8V4GB5EGM721TSV','scored',1.0,NULL,'{"errors":[]}');
CREATE TABLE evaluations (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	dataset_version VARCHAR(255) NOT NULL, 
	split VARCHAR(255), 
	proposal VARCHAR(255), 
	max_cost_usd DOUBLE, 
	tallies TEXT NOT NULL, 
	last_call_id VARCHAR(255) NOT NULL, 
	status VARCHAR(255) NOT NULL, 
	failure TEXT, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	held_dataset_id VARCHAR(40), 
	CONSTRAINT pk_evaluations PRIMARY KEY (id), 
	CONSTRAINT fk_evaluations_held_dataset_id FOREIGN KEY(held_dataset_id) REFERENCES dataset_versions (id)
);
INSERT INTO "evaluations" VALUES('eval_01MAPMZ1BDH8Q4JMJMM7BXB3WB','fixture',0,'2026-12-25 13:06:39.597000','dsv_01MAPMZ08AGCFYWJ93N962PSE6',NULL,NULL,NULL,'[{"reward":"rwd_01MAPMZ04PN8V4GB5EGM721TSV","revision":1,"skipped":0,"errors":0,"total":1.0,"total_of_squares":1.0,"histogram":[1,0,0,0,0,0,0,0,0,1],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"unpriced":false,"estimated":false}}]','call_01MAPMZ068JQHWBSW6AM24KCK8','succeeded',NULL,2,2,NULL);
CREATE TABLE feedback (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	call_id VARCHAR(40) NOT NULL, 
	rejected_id VARCHAR(40), 
	score DOUBLE, 
	rater VARCHAR(255), 
	comment TEXT, 
	CONSTRAINT pk_feedback PRIMARY KEY (id), 
	CONSTRAINT fk_feedback_call_id FOREIGN KEY(call_id) REFERENCES calls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_feedback_rejected_id FOREIGN KEY(rejected_id) REFERENCES calls (id) ON DELETE CASCADE
);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ079KFWDVEES8QSC1ECM','fixture',0,'2026-12-25 13:06:38.441000','call_01MAPMZ068JQHWBSW6AM24KCK8',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ88P','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88N',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ88R','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88Q',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ88T','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88S',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ88W','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88V',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ88Y','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88X',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ890','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ88Z',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ892','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ891',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ894','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ893',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ896','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ895',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ898','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ897',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ89A','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ899',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24TMB8H2ABH76SPZ89C','fixture',0,'2026-12-25 13:06:40.410000','call_01MAPMZ24TMB8H2ABH76SPZ89B',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MPV','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24TMB8H2ABH76SPZ89D',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MPX','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MPW',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MPZ','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MPY',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQ1','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQ0',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQ3','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQ2',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQ5','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQ4',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQ7','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQ6',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQ9','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQ8',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQB','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQA',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQD','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQC',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQF','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQE',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQH','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQG',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQK','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQJ',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQN','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQM',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQQ','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQP',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQS','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQR',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQV','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQT',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQX','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQW',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MQZ','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MQY',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MR1','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MR0',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MR3','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MR2',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MR5','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MR4',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MR7','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MR6',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MR9','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MR8',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRB','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRA',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRD','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRC',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRF','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRE',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRH','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRG',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRK','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRJ',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRN','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRM',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRQ','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRP',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRS','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRR',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRV','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRT',NULL,0.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MRX','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRW',NULL,1.0,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MS0','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MRY','call_01MAPMZ24VC8Q49EYC6S5P0MRZ',NULL,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MS3','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MS1','call_01MAPMZ24VC8Q49EYC6S5P0MS2',NULL,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MS6','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MS4','call_01MAPMZ24VC8Q49EYC6S5P0MS5',NULL,NULL,NULL);
INSERT INTO "feedback" VALUES('fbk_01MAPMZ24VC8Q49EYC6S5P0MS9','fixture',0,'2026-12-25 13:06:40.411000','call_01MAPMZ24VC8Q49EYC6S5P0MS7','call_01MAPMZ24VC8Q49EYC6S5P0MS8',NULL,NULL,NULL);
CREATE TABLE idempotency_keys (
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	key_hash BLOB NOT NULL, 
	fingerprint BLOB NOT NULL, 
	response BLOB NOT NULL, 
	created_at DATETIME NOT NULL, 
	call_id VARCHAR(40), 
	feedback_id VARCHAR(40), 
	CONSTRAINT pk_idempotency_keys PRIMARY KEY (project, livemode, key_hash), 
	CONSTRAINT fk_idempotency_keys_call_id FOREIGN KEY(call_id) REFERENCES calls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_idempotency_keys_feedback_id FOREIGN KEY(feedback_id) REFERENCES feedback (id) ON DELETE CASCADE
);
INSERT INTO "idempotency_keys" VALUES('fixture',0,X'8254C329A92850F6D539DD376F4816EE2764517DA5E0235514AF433164480D7A',X'46E4F6D7F5CE4773581231B17616CF719EAC18EAC504656D45CF3731BEC41579',X'7B226964223A2263616C6C5F30314D41504D595A53415A413833435059334E334A3130424154222C226F626A656374223A2264697374696C6C5F63616C6C222C226C6976656D6F6465223A66616C73652C22637265617465645F6174223A22323032362D31322D32355431333A30363A33372E3939343030305A222C226D65737361676573223A5B7B22726F6C65223A2275736572222C22636F6E74656E74223A224E554C205C7530303030227D5D2C22746F6F6C73223A5B5D2C226F7574707574223A7B2274657874223A226F222C22746F6F6C5F63616C6C73223A5B5D7D2C227265666572656E6365223A7B227A223A313138303539313632303731373431313330333432342C2261223A317D2C226D6F64656C223A6E756C6C2C22746167223A6E756C6C2C2265787465726E616C5F6964223A2278222C2267726F7570223A6E756C6C2C226D65746164617461223A7B7D2C22666565646261636B223A6E756C6C7D','2026-12-25 13:06:37.988437','call_01MAPMYZSAZA83CPY3N3J10BAT',NULL);
CREATE TABLE keyring (
	name VARCHAR(255) NOT NULL, 
	sealed BLOB NOT NULL, 
	CONSTRAINT pk_keyring PRIMARY KEY (name)
);
INSERT INTO "keyring" VALUES('fingerprint',X'67414141414142724C6D706338336C596973794441454D733479582D475F762D5A4F4D4656506244346B2D5051524B39574B6D49544B504C30544B726E34425143706E574E4D6C6369454661796743546C663752596A484C7776656A796B527856517272694273646B5059476B4761684959722D5765374834696439563278634F3367527747775062446E41');
CREATE TABLE proposals (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	document TEXT NOT NULL, 
	CONSTRAINT pk_proposals PRIMARY KEY (id)
);
INSERT INTO "proposals" VALUES('prop_01MAPMZ1H8C906BF6JYNND019C','fixture',0,'2026-12-25 13:06:39.784000','{"id":"prop_01MAPMZ1H8C906BF6JYNND019C","object":"distill_recipe_proposal","livemode":false,"created_at":"2026-12-25T13:06:39.784000Z","status":"ready","dataset_version":"dsv_01MAPMZ08AGCFYWJ93N962PSE6","objective":"cost","outcome":"report","max_cost_usd":1.0,"rewards":["rwd_01MAPMZ04PN8V4GB5EGM721TSV"],"reward_selection":"explicit","reward_revisions":{"rwd_01MAPMZ04PN8V4GB5EGM721TSV":1},"reward_audits":{"rwd_01MAPMZ04PN8V4GB5EGM721TSV":{"audit":"aud_01MAPMZ0A2SXSB2C3MPM82ZXSQ","verdict":"weak"}},"available_rewards":null,"student":null,"stages":[{"kind":"evaluate","params":{"split":null,"models":["teacher"],"rewards":[{"reward":"rwd_01MAPMZ04PN8V4GB5EGM721TSV","revision":1}]},"estimated_cost_usd":0.0}],"estimated_cost_usd":0.0,"assumptions":{"gpu_usd_per_hour":2.5,"training_tflops":150.0,"generation_tflops":15.0,"judge_output_tokens":150,"train":{"calls":2,"prompt_tokens":15,"output_tokens":26},"holdout":{"calls":0,"prompt_tokens":0,"output_tokens":0},"judges":[],"plan":null,"student_parameters":null},"warnings":[{"code":"poor_audit","message":"rwd_01MAPMZ04PN8V4GB5EGM721TSV was found weak (accepts_probe, too_few_examples). Audit aud_01MAPMZ0A2SXSB2C3MPM82ZXSQ says what to change.","reward":"rwd_01MAPMZ04PN8V4GB5EGM721TSV"},{"code":"small_dataset","message":"The dataset has 2 training calls. A student needs 200 or more.","reward":null}]}');
CREATE TABLE reward_parts (
	reward_id VARCHAR(40) NOT NULL, 
	part_id VARCHAR(40) NOT NULL, 
	CONSTRAINT pk_reward_parts PRIMARY KEY (reward_id, part_id), 
	CONSTRAINT fk_reward_parts_part_id FOREIGN KEY(part_id) REFERENCES rewards (id), 
	CONSTRAINT fk_reward_parts_reward_id FOREIGN KEY(reward_id) REFERENCES rewards (id) ON DELETE CASCADE
);
INSERT INTO "reward_parts" VALUES('rwd_01MAPMZ6H5EET8MMPH6WN615HP','rwd_01MAPMZ04PN8V4GB5EGM721TSV');
INSERT INTO "reward_parts" VALUES('rwd_01MAPMZ6H5EET8MMPH6WN615HP','rwd_01MAPMZ26TE13KR5CM4PA4NPTV');
INSERT INTO "reward_parts" VALUES('rwd_01MAPMZ6H5EET8MMPH6WN615HP','rwd_01MAPMZ6G70VCZQZDTBXGK5VT3');
CREATE TABLE reward_revisions (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	reward_id VARCHAR(40) NOT NULL, 
	revision INTEGER NOT NULL, 
	config TEXT NOT NULL, 
	warnings TEXT NOT NULL, 
	url_hash BLOB, 
	model_report TEXT, 
	model BLOB, 
	CONSTRAINT pk_reward_revisions PRIMARY KEY (id), 
	CONSTRAINT fk_reward_revisions_reward_id FOREIGN KEY(reward_id) REFERENCES rewards (id) ON DELETE CASCADE, 
	CONSTRAINT uq_reward_revisions_reward_id_revision UNIQUE (reward_id, revision)
);
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ04WXWV5GDH3QYG9561R','fixture',0,'2026-12-25 13:06:38.364000','rwd_01MAPMZ04PN8V4GB5EGM721TSV',1,'{"check":"json_schema","schema":{"type":"object","required":["answer","confidence"],"properties":{"answer":{"type":"string"},"confidence":{"type":"number","minimum":0,"maximum":1}}}}','[]',NULL,NULL,NULL);
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ26JJTA8VHE8GX35F2GR','fixture',0,'2026-12-25 13:06:40.466000','rwd_01MAPMZ04PN8V4GB5EGM721TSV',2,'{"check":"contains","all":["gladly"]}','[]',NULL,NULL,NULL);
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ26XY4QHS5HW8C073A5N','fixture',0,'2026-12-25 13:06:40.477000','rwd_01MAPMZ26TE13KR5CM4PA4NPTV',1,'{"min_labels":50}','[]',NULL,'{"labels":51,"holdout_auc":0.9283,"holdout_auc_interval":[0.8355,0.9805],"length_only_auc":0.5558,"quality":"usable","held_out_by":"prompt","trained_at":"2026-12-25T13:06:44.532931+00:00"}',X'789C6D585B6E1C390CBC4A30DF4E43A4A897AFB2081693789218EB78B26307D920C8DDB7F4A2D46A7FD998A2248A2C92A5FE7D3A3FBFFCBCDC4EF7BF4F1FAFFF9DEEFFA2CD718C776673E412C70F77F9F77715B35B621F801127EF1BF4F5F2F4BD606CADCFEB24C4240D7C3A7FBC3C8D95EF692389D676F87A7BC8672B6C3623383535F8FBF9F6A92D3721C91D6D36FA68B8C1B7CBE71FCF0FE36CDE2891B1AEC12FD7EBF3EC3407476C15BCDD7EED1C33C66271875FAFB7CB38D86C91A3386AE8EBEDFCE99F796B6393938EFEBC5C2AE86DA2BCB3882497C3F5E97C7BA8214E2425183198101BA241EEEB10490EDCD1B6D86E82C4E450A5E4A3B71DFEF2747E78FA350C688BD88642C7354D7577B3E13A36EAEEC74499E83A38D2D4175B898EFA95E63C751210B6A78E4F89EACE3379EFF4F4918D113326AB971BE928FB63BDB3CC3E75FCF5FA70FEB5EC8FD0E9FA25619967B83DE9F99AB20E1319FC0758C34A9B4F96EE3CFE789A20CD5AA3A095648AE30DD6B4959B81C144B190A1E123F0CD40428A3C6DA0346E07B06DC5D7718D4DDB2009D72268062338CD208418E3B4C3FEF6C83C096A0178E34CE36BCE6AF4EC1BA0176FA5E9C944DB31BDF560135B1F3B3C91B5ACE62D7A1F74E7231939F8E0149FF8D609E9C5A771FCB1BAD918623D7FC4AC1570B2CE3AD7E11131E58375A134B5826BC05A7360B44C9FD1EE38B24822A5483DD2193AB4C6051B1B3691141F9556898E16E1EC84AF2D0F444EC1962E500D942DAD0930784C6182D74273C9B938F01618068B7221712E5476490D8E9546CE9BD2929B81965A671B36A2E1E0A1D4927741B207FDEEB9F8294F20545A2A5DB5206B03448363896556547C22552332F0582E5F0DF6932A93C6381F07BE9422F8EEA353CF0EB981EB26D569540D265A6A8F461F34638B297D4A00974AFAAAC13AB35260B633BCF2DA7A036787C14A6CC60ED31D46FA0A75B387D63A334E18E9EB9714F459726AB04C378C02D446CAA5A9D707A9F04BE9C21C899D62DA327A068DC0393BF096E2C63E903F600A4DF86188B910A534E3663052588E407930FA691A062389D507103C1A8CA26131E5A89F12A3659261B2CF12DC3446C2E4C5A1257B9132E61BBE04394B13032A0D030D72E75194DCA060A0DE615316CE370C418C57681FE326D568C0FB2A325B30521B73C38F558481C52549CDE2502638BE8EBC66B0C6181CC1ED26F7DF8CB1B44A69261AE34E54823464990DD65A80FA13335BECD390550B08379D31AAA1EB47945B98FC5C9A592E17F1BEF49CE65F4B431EDB620D35609172703EC2B7D8D1BD26A87335858E4E19E8F471A087EBB81641CB8F1532C17674A98032FA924B8A2F5A0E4D3042887187A71EA6E48E447AB1B7A45C80D6EA211979D3C98CFE213CE0C30072C18EF347CEBA8A0D90331A9B2563F08EAD23BDDC51E7655152E17A6E9371EF3D889FEA642DD051B1305A1325C597D603BF0339C78A1F350B949E33C36015D1D8217AB2C3E0A06AB2AFC637DA648BC3F828AD271561522D96E8237CC606098AAF8486972954DD560D8E8F178FF816EEB5CCB4EE8E3F16CA40913DE5D157C41BF18AEE299F3BB7C1F34514D7F0F6B684A9C88A8EE0F68699829371F6D271B26A41DA49710D2DE7875C760FF28C6418BC31980D4A96C7117B619599152C951748C70FC486411A775864780E01059A9C5C65381E385CDA595FD9747896DA989AA1238766837A46452ABC67362E86B74F193615DE133BBFACEAF3BDA287E789F7914B59547CEDF5655C84300C56568371594A8FF357490BCA714A71ECB0E7342685B7B13CC51BBC973CE51B0264DBB8C22259F34BDF041E0E2C3591E387AA1BE7EFD5FEFBFC7E92F240EB0B7506180CD3401D398A7D7D7456FC386A0D595FD45A355853235152D293D7969349ED6A45567CE44667A8C363606CB0BEDB8BDC47F0C71556A503B191A61B2EA135B95BBBA2941AAEA1ED38281F143E6AC93C2CF2F60D6991855F0EEDA47C0BC9C8DA4D3265E0585F78ECD582734B172C708F5B6B06B91253C453A1E3EB57A95C8AD85F3A7E081B380D0D56846A317843DE0834B4A883C7369DFB511CF05EDAE46F3D7865E9FECB90CCCFD3F60A28F0F27C45D4F146240DDEE1EB15C6BBF3BA7AAF3DB3BE84864E1FFE409CDEAEDFBEBFE64F8566EFBC87AACA77A3B9CC258248F94ABCBC37A53E88ED6C8C5128B60AFDC7DBDCA74DFBED9DD9B5B0FE2BBDF92BBFF9AB5D7FFDF7C7E5E5F5B1C9380A8ECBC8855685DBB8EED3E5F9CBEBD7BF7F5E1EBF7CC5ADF357BE081D8EF5109A9C3F02C9DDE9E3E3F9E5749FBF6F24F4641FA1B538C1F0EEF4F97AFB76C63AFAF33FF70BAC65');
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ6GFAZ9EAE6KJDYY3N21','fixture',0,'2026-12-25 13:06:44.879000','rwd_01MAPMZ6G70VCZQZDTBXGK5VT3',1,'{"rubric":"Is it helpful?","base_url":"http://127.0.0.1:44913/v1","model":"m"}','[]',X'F5CD99E03B97F67EBE4C7729C11BAF2C393AB850DAC4AD8C08DDA6FB4470641D',NULL,NULL);
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ6HY02BBSEETW1NHH0KZ','fixture',0,'2026-12-25 13:06:44.926000','rwd_01MAPMZ6H5EET8MMPH6WN615HP',1,'{"parts":[{"reward":"rwd_01MAPMZ04PN8V4GB5EGM721TSV","revision":2},{"reward":"rwd_01MAPMZ26TE13KR5CM4PA4NPTV","revision":1},{"reward":"rwd_01MAPMZ6G70VCZQZDTBXGK5VT3","revision":1}]}','[]',NULL,NULL,NULL);
INSERT INTO "reward_revisions" VALUES('rev_01MAPMZ6JQCAG2TY892VWW4PKP','fixture',0,'2026-12-25 13:06:44.951000','rwd_01MAPMZ6JGFVFX9K3J7JBHWQD0',1,'{"url":"http://127.0.0.1:44913/v1"}','[]',X'F5CD99E03B97F67EBE4C7729C11BAF2C393AB850DAC4AD8C08DDA6FB4470641D',NULL,NULL);
CREATE TABLE reward_secrets (
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	reward_id VARCHAR(40) NOT NULL, 
	url_hash BLOB NOT NULL, 
	names TEXT NOT NULL, 
	sealed BLOB, 
	CONSTRAINT pk_reward_secrets PRIMARY KEY (reward_id, url_hash), 
	CONSTRAINT fk_reward_secrets_reward_id FOREIGN KEY(reward_id) REFERENCES rewards (id) ON DELETE CASCADE
);
INSERT INTO "reward_secrets" VALUES('fixture',0,'rwd_01MAPMZ6G70VCZQZDTBXGK5VT3',X'F5CD99E03B97F67EBE4C7729C11BAF2C393AB850DAC4AD8C08DDA6FB4470641D','["api_key"]',X'67414141414142724C6D706B6B6E5534726C476569395949414D6C68715765462D5A33747371616F3448375F6868786E716C72436744776F48535833317951734943465F7063543270464A334F4A4B6A556B5F7839707570584848753038576438724C3162623772436E6E49753877376B5773417167684F6A59704939786A395F5370324F414C703541776F684865675570775A657A5F34494264354267697A576D3268784C526741516D673032584132542D4D6F6B746B7734637547494B6155477A594C44454158555F45645577713367446261354B2D78614965414B71667A577978325549497746324D54414C7131435864526A6968574F37656B786E6F63767A75704834357A617A65');
INSERT INTO "reward_secrets" VALUES('fixture',0,'rwd_01MAPMZ6JGFVFX9K3J7JBHWQD0',X'F5CD99E03B97F67EBE4C7729C11BAF2C393AB850DAC4AD8C08DDA6FB4470641D','["secret"]',X'67414141414142724C6D706B4356572D6E617A62576A68506A67687247637A5543482D67354130765A5167346967772D4368656C686E74432D436363425935465541365838464E466E456B633955665A654B724245355A36787434436D557756386C324A4A4838567570396B6A37432D68546E53754F795F6C636F73656F34385F7169596534323555534A56387058613978322D49323557584D7179526A77655A436456795148585743734C55746766433873485F6E706B7243774F5A6F595A38766E794572626B7A546D353668747A36704635706C524E7238724D6D6A427077794E56654978557235574664564D46653455356C386841485159505A7351436777594E644E62624F525248');
CREATE TABLE rewards (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	kind VARCHAR(255) NOT NULL, 
	status VARCHAR(255) NOT NULL, 
	revision INTEGER NOT NULL, 
	secrets_version INTEGER NOT NULL, 
	description TEXT, 
	failure TEXT, 
	metadata TEXT NOT NULL, 
	CONSTRAINT pk_rewards PRIMARY KEY (id)
);
INSERT INTO "rewards" VALUES('rwd_01MAPMZ04PN8V4GB5EGM721TSV','fixture',0,'2026-12-25 13:06:38.358000','under-test','verifier','active',2,0,NULL,NULL,'{}');
INSERT INTO "rewards" VALUES('rwd_01MAPMZ26TE13KR5CM4PA4NPTV','fixture',0,'2026-12-25 13:06:40.474000','learnt','feedback_rm','active',1,0,NULL,NULL,'{}');
INSERT INTO "rewards" VALUES('rwd_01MAPMZ6G70VCZQZDTBXGK5VT3','fixture',0,'2026-12-25 13:06:44.871000','under-test','judge','active',1,1,NULL,NULL,'{}');
INSERT INTO "rewards" VALUES('rwd_01MAPMZ6H5EET8MMPH6WN615HP','fixture',0,'2026-12-25 13:06:44.901000','under-test','composite','active',1,0,NULL,NULL,'{}');
INSERT INTO "rewards" VALUES('rwd_01MAPMZ6JGFVFX9K3J7JBHWQD0','fixture',0,'2026-12-25 13:06:44.944000','under-test','webhook','active',1,1,NULL,NULL,'{}');
CREATE TABLE trainings (
	id VARCHAR(40) NOT NULL, 
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	reward_id VARCHAR(40) NOT NULL, 
	config TEXT NOT NULL, 
	dataset_id VARCHAR(40), 
	CONSTRAINT pk_trainings PRIMARY KEY (id), 
	CONSTRAINT fk_trainings_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset_versions (id), 
	CONSTRAINT fk_trainings_reward_id FOREIGN KEY(reward_id) REFERENCES rewards (id) ON DELETE CASCADE, 
	CONSTRAINT uq_trainings_reward_id UNIQUE (reward_id)
);
CREATE TABLE verdicts (
	project VARCHAR(255) NOT NULL, 
	livemode BOOLEAN NOT NULL, 
	"key" BLOB NOT NULL, 
	label VARCHAR(255) NOT NULL, 
	reasoning TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_verdicts PRIMARY KEY (project, livemode, "key")
);
INSERT INTO "verdicts" VALUES('fixture',0,X'1B77EC6C53DE45D02D57225604143661325F440A8189F7EDBD205D4381C177DA','4','"Because."','2026-12-25 13:06:45.268243');
INSERT INTO "verdicts" VALUES('fixture',0,X'BB388A1892561F1351D58C633828807BBED14B3DFF9EDB077C57294289DDBAF0','4','"Because."','2026-12-25 13:06:45.268264');
CREATE INDEX ix_calls_project_livemode_feedback_id ON calls (project, livemode, feedback, id);
CREATE INDEX ix_calls_project_livemode_id ON calls (project, livemode, id);
CREATE INDEX ix_calls_project_livemode_model_id ON calls (project, livemode, model, id);
CREATE INDEX ix_calls_project_livemode_tag_id ON calls (project, livemode, tag, id);
CREATE INDEX ix_dataset_versions_project_livemode_id ON dataset_versions (project, livemode, id);
CREATE INDEX ix_proposals_project_livemode_id ON proposals (project, livemode, id);
CREATE INDEX ix_rewards_project_livemode_id ON rewards (project, livemode, id);
CREATE INDEX ix_verdicts_created_at ON verdicts (created_at);
CREATE INDEX ix_audits_project_livemode_id ON audits (project, livemode, id);
CREATE INDEX ix_audits_reward_id ON audits (reward_id);
CREATE INDEX ix_dataset_calls_call_id ON dataset_calls (call_id);
CREATE INDEX ix_evaluations_project_livemode_id ON evaluations (project, livemode, id);
CREATE INDEX ix_feedback_call_id ON feedback (call_id);
CREATE INDEX ix_feedback_project_livemode_id ON feedback (project, livemode, id);
CREATE INDEX ix_feedback_rejected_id ON feedback (rejected_id) WHERE rejected_id IS NOT NULL;
CREATE INDEX ix_evaluation_results_evaluation_id_id ON evaluation_results (evaluation_id, id);
CREATE INDEX ix_idempotency_keys_call_id ON idempotency_keys (call_id);
CREATE INDEX ix_idempotency_keys_created_at ON idempotency_keys (created_at);
CREATE INDEX ix_idempotency_keys_feedback_id ON idempotency_keys (feedback_id);
COMMIT;
