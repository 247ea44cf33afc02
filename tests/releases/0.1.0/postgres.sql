CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.api_keys (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    token_hash bytea NOT NULL,
    role character varying(255) NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.audits (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    threshold double precision NOT NULL,
    examples text NOT NULL,
    dataset_version character varying(255),
    sample integer NOT NULL,
    verdict character varying(255),
    report text,
    status character varying(255) NOT NULL,
    failure text,
    done integer NOT NULL,
    total integer NOT NULL,
    held_dataset_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.calls (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    messages text NOT NULL,
    tools text NOT NULL,
    output text NOT NULL,
    reference text,
    model character varying(255),
    tag character varying(255),
    external_id character varying(255),
    "group" character varying(255),
    metadata text NOT NULL,
    split_point integer NOT NULL,
    prompt_tokens integer NOT NULL,
    output_tokens integer NOT NULL,
    approval double precision,
    feedback character varying(255)
);
CREATE TABLE public.dataset_calls (
    dataset_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    split character varying(255) NOT NULL,
    tokens integer NOT NULL,
    reference text
);
CREATE TABLE public.dataset_names (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    name character varying(255) NOT NULL,
    versions integer NOT NULL
);
CREATE TABLE public.dataset_versions (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    name character varying(255) NOT NULL,
    version integer NOT NULL,
    holdout double precision NOT NULL,
    reference_from character varying(255),
    totals text NOT NULL
);
CREATE TABLE public.evaluation_results (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    evaluation_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    status character varying(255) NOT NULL,
    score double precision,
    explanation text,
    detail text
);
CREATE TABLE public.evaluations (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    dataset_version character varying(255) NOT NULL,
    split character varying(255),
    proposal character varying(255),
    max_cost_usd double precision,
    tallies text NOT NULL,
    last_call_id character varying(255) NOT NULL,
    status character varying(255) NOT NULL,
    failure text,
    done integer NOT NULL,
    total integer NOT NULL,
    held_dataset_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.feedback (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    rejected_id character varying(40) COLLATE pg_catalog."C",
    score double precision,
    rater character varying(255),
    comment text
);
CREATE TABLE public.idempotency_keys (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    key_hash bytea NOT NULL,
    fingerprint bytea NOT NULL,
    response bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    call_id character varying(40) COLLATE pg_catalog."C",
    feedback_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.keyring (
    name character varying(255) NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.proposals (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    document text NOT NULL
);
CREATE TABLE public.reward_parts (
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    part_id character varying(40) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.reward_revisions (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    config text NOT NULL,
    warnings text NOT NULL,
    url_hash bytea,
    model_report text,
    model bytea
);
CREATE TABLE public.reward_secrets (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    url_hash bytea NOT NULL,
    names text NOT NULL,
    sealed bytea
);
CREATE TABLE public.rewards (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    name character varying(255) NOT NULL,
    kind character varying(255) NOT NULL,
    status character varying(255) NOT NULL,
    revision integer NOT NULL,
    secrets_version integer NOT NULL,
    description text,
    failure text,
    metadata text NOT NULL
);
CREATE TABLE public.trainings (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    config text NOT NULL,
    dataset_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.verdicts (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    key bytea NOT NULL,
    label character varying(255) NOT NULL,
    reasoning text,
    created_at timestamp with time zone NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.api_keys VALUES ('key_01MAPMZA9AYDMNAA7HKM5AK9WG', 'fixture', false, '2026-12-25 13:06:48.746+00', '\x3a49359b00a7e731bb86ba44f54eaaaa98bf70e4cdbe728e9724535e13877d5a', 'admin', NULL);
INSERT INTO public.audits VALUES ('aud_01MAPMZBDR5MVCRDB6EHXZ1T1B', 'fixture', false, '2026-12-25 13:06:49.912+00', 'rwd_01MAPMZAV40VW44ZSM1C946HF3', 1, 0.5, '[]', 'dsv_01MAPMZAZHA85XYZ12D3HGFTSY', 100, 'weak', '{"verdict":"weak","summary":{"reward":"rwd_01MAPMZAV40VW44ZSM1C946HF3","revision":1,"scored":2,"skipped":0,"errors":0,"mean":0.5,"mean_interval":[0.09991667534541426,0.9000833246545857],"stdev":0.7071067811865476,"histogram":[1,0,0,0,0,0,0,0,0,1],"usage":null},"findings":[{"code":"accepts_probe","severity":"warning","message":"The same JSON with hollow values passed 1 of 1 times (probe ''hollow_values''). This reward checks form only, not whether the answer is right. Use it as the gate of a composite, beside a reward that checks content.","probe":"hollow_values","sample_size":1,"examples":[{"example":null,"call":"call_01MAPMZAXP9T725P94BGEZCN48","candidate":"{\"answer\":\"\",\"confidence\":0}","reference":null,"score":1.0,"note":null}]},{"code":"too_few_examples","severity":"warning","message":"0 stated examples and 2 calls were scored, which cannot show that the reward works. Give 3 or more examples, some to pass and some to fail, or 20 calls.","probe":null,"sample_size":2,"examples":[]},{"code":"extra_keys","severity":"info","message":"JSON with an extra key passes. If it should not, set \"additionalProperties\": false in a schema.","probe":"extra_keys","sample_size":null,"examples":[{"example":null,"call":"call_01MAPMZAXP9T725P94BGEZCN48","candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92,\"unexpected_key\":\"x\"}","reference":null,"score":1.0,"note":null}]}],"probes":13,"judge_calls":0,"usage":null}', 'succeeded', NULL, 15, 15, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZAFBPSRPP950JHF68ERB', 'fixture', false, '2026-12-25 13:06:48.939+00', '[{"role":"user","content":"NUL \u0000"}]', '[]', '{"text":"o","tool_calls":[]}', '{"z":1180591620717411303424,"a":1}', NULL, NULL, 'x', NULL, '{}', 896230697, 6, 5, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZAXP9T725P94BGEZCN48', 'fixture', false, '2026-12-25 13:06:49.398+00', '[{"role":"user","content":"Where is my order?"}]', '[]', '{"text":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 899324027, 9, 21, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9HJM6Z4ZQWB9ANZ33N', 'fixture', false, '2026-12-25 13:06:51.825+00', '[{"role":"user","content":"Question 0"}]', '[]', '{"text":"box store help today week week label box sorry label today soon","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 584723156, 7, 20, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9HJM6Z4ZQWB9ANZ33Q', 'fixture', false, '2026-12-25 13:06:51.825+00', '[{"role":"user","content":"Question 1"}]', '[]', '{"text":"gladly label track order help box store help week label today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 363835123, 7, 20, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9HJM6Z4ZQWB9ANZ33S', 'fixture', false, '2026-12-25 13:06:51.825+00', '[{"role":"user","content":"Question 2"}]', '[]', '{"text":"parcel track parcel box label week help sorry track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 407564, 7, 17, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9HJM6Z4ZQWB9ANZ33V', 'fixture', false, '2026-12-25 13:06:51.825+00', '[{"role":"user","content":"Question 3"}]', '[]', '{"text":"parcel track gladly week refund card week today today refund order order today box parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 383487501, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FM', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 4"}]', '[]', '{"text":"sorry soon refund store soon label store parcel order card today track today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 51320954, 7, 23, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FP', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 5"}]', '[]', '{"text":"track store order gladly store week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 900566312, 7, 13, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FR', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 6"}]', '[]', '{"text":"card refund card store card sorry help track parcel label order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 683662022, 7, 20, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FT', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 7"}]', '[]', '{"text":"card store order today label soon help gladly","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 683773019, 7, 16, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FW', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 8"}]', '[]', '{"text":"today sorry soon soon label store label refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 648134520, 7, 16, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8FY', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 9"}]', '[]', '{"text":"today track today track order soon gladly card soon store soon refund store","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 538007191, 7, 23, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8G0', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 10"}]', '[]', '{"text":"card help card parcel card order card box help label order help week sorry help label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 488248172, 7, 26, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8G2', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 11"}]', '[]', '{"text":"refund today week store refund card track card store gladly label order refund track label order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 184504257, 7, 28, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8G4', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 12"}]', '[]', '{"text":"help card card box track track order sorry card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 607093217, 7, 16, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8G6', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 13"}]', '[]', '{"text":"parcel store parcel parcel week track today gladly today soon today soon soon order parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 776387129, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8G8', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 14"}]', '[]', '{"text":"soon label sorry week week parcel box","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 671390323, 7, 14, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GA', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 15"}]', '[]', '{"text":"parcel card order track track soon store help gladly store card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 893358610, 7, 20, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GC', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 16"}]', '[]', '{"text":"order parcel box store parcel week help week card sorry track parcel refund refund refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 993320626, 7, 27, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GE', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 17"}]', '[]', '{"text":"label track gladly box parcel card parcel track track help soon","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 312096753, 7, 20, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GG', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 18"}]', '[]', '{"text":"box help parcel order card week sorry today week parcel order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 942458370, 7, 20, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GJ', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 19"}]', '[]', '{"text":"help box parcel soon gladly soon order label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 610533350, 7, 15, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GM', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 20"}]', '[]', '{"text":"card store refund label today order track help box today help sorry help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 245957497, 7, 22, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GP', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 21"}]', '[]', '{"text":"help gladly store parcel label track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 322297487, 7, 13, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GR', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 22"}]', '[]', '{"text":"refund sorry week parcel week card parcel order label store parcel today week store label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 289331782, 7, 27, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GT', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 23"}]', '[]', '{"text":"help store order gladly soon refund soon track order soon today help order track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 315235602, 7, 24, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GW', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 24"}]', '[]', '{"text":"parcel label order sorry parcel help parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 643014849, 7, 15, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8GY', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 25"}]', '[]', '{"text":"today soon help gladly today label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 504761053, 7, 13, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8H0', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 26"}]', '[]', '{"text":"sorry refund order help week order refund track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 79668223, 7, 16, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8H2', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 27"}]', '[]', '{"text":"today refund label help today refund box order label card gladly soon today parcel track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 636963798, 7, 26, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8H4', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 28"}]', '[]', '{"text":"week label sorry order today order order parcel order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 406650774, 7, 18, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8H6', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 29"}]', '[]', '{"text":"refund gladly soon store box store order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 656077193, 7, 14, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8H8', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 30"}]', '[]', '{"text":"card label store parcel refund track parcel refund track sorry parcel refund parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 450430741, 7, 25, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HA', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 31"}]', '[]', '{"text":"parcel store label store track week parcel label soon box gladly track today refund label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 999838266, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HC', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 32"}]', '[]', '{"text":"store today box week refund soon sorry order today week help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 876355673, 7, 19, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HE', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 33"}]', '[]', '{"text":"track soon parcel box box help gladly label today parcel card parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 577356623, 7, 21, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HG', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 34"}]', '[]', '{"text":"today order order order card help label order today store box order store sorry","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 261869042, 7, 24, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HJ', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 35"}]', '[]', '{"text":"card gladly parcel store box soon label refund today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 891245957, 7, 17, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HM', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 36"}]', '[]', '{"text":"week soon refund sorry label refund soon week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 765006073, 7, 16, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HP', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 37"}]', '[]', '{"text":"order help box refund box store parcel soon store store label refund gladly card today store","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 779216193, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HR', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 38"}]', '[]', '{"text":"label store soon track card track week soon sorry parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 47476354, 7, 18, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HT', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 39"}]', '[]', '{"text":"card refund today card help box refund soon card gladly soon today refund order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 913400837, 7, 24, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HW', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 40"}]', '[]', '{"text":"week order track parcel week label label soon sorry order order week parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 376344235, 7, 23, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8HY', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 41"}]', '[]', '{"text":"box refund store week today label refund refund today today parcel gladly box parcel card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 842876090, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8J0', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 42"}]', '[]', '{"text":"box week card card store sorry card refund refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 107406141, 7, 17, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8J2', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 43"}]', '[]', '{"text":"track help box refund soon parcel help parcel refund week store label gladly week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 986086303, 7, 25, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9JJ3GCBEPVJB5DF8J4', 'fixture', false, '2026-12-25 13:06:51.826+00', '[{"role":"user","content":"Question 44"}]', '[]', '{"text":"card box parcel card today week label store sorry box parcel track order help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 550311790, 7, 24, 0, 'bad');
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZ9Z', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Question 45"}]', '[]', '{"text":"order order store today order store parcel card card gladly box store soon card refund today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 925588491, 7, 27, 1, 'good');
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA1', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 0"}]', '[]', '{"text":"order week week label soon gladly box parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 438372758, 6, 15, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA2', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 0"}]', '[]', '{"text":"store today today card order week store card sorry track order parcel help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 438372758, 6, 23, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA4', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 1"}]', '[]', '{"text":"box help store help gladly card today track track refund card parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 57738331, 6, 21, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA5', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 1"}]', '[]', '{"text":"week label sorry refund box box soon box week refund soon card card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 57738331, 6, 21, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA7', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 2"}]', '[]', '{"text":"gladly box track box help week box refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 6193903, 6, 15, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZA8', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 2"}]', '[]', '{"text":"refund box sorry week soon order track week track label week soon soon box","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 6193903, 6, 23, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZAA', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 3"}]', '[]', '{"text":"gladly today today help week week label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 831465171, 6, 14, NULL, NULL);
INSERT INTO public.calls VALUES ('call_01MAPMZD9KNEFM65JPEQ0AFZAB', 'fixture', false, '2026-12-25 13:06:51.827+00', '[{"role":"user","content":"Pair 3"}]', '[]', '{"text":"sorry soon today refund order today box label card label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 831465171, 6, 18, NULL, NULL);
INSERT INTO public.dataset_calls VALUES ('dsv_01MAPMZAZHA85XYZ12D3HGFTSY', 'call_01MAPMZAFBPSRPP950JHF68ERB', 'train', 11, '{"z":1180591620717411303424,"a":1}');
INSERT INTO public.dataset_calls VALUES ('dsv_01MAPMZAZHA85XYZ12D3HGFTSY', 'call_01MAPMZAXP9T725P94BGEZCN48', 'train', 30, NULL);
INSERT INTO public.dataset_names VALUES ('fixture', false, 'd', 1);
INSERT INTO public.dataset_versions VALUES ('dsv_01MAPMZAZHA85XYZ12D3HGFTSY', 'fixture', false, '2026-12-25 13:06:49.457+00', 'd', 1, 0.1, NULL, '{"counts":{"total":2,"train":2,"holdout":0},"with_reference":1,"tokens":{"train":{"prompt":15,"output":26},"holdout":{"prompt":0,"output":0}}}');
INSERT INTO public.evaluation_results VALUES ('res_01MAPMZCGMRXXJ6EARA3G3J2Y2', 'fixture', false, '2026-12-25 13:06:51.028+00', 'eval_01MAPMZCFA2VT48PQVZC2JV7N4', 'call_01MAPMZAFBPSRPP950JHF68ERB', 'rwd_01MAPMZAV40VW44ZSM1C946HF3', 'scored', 0, NULL, '{"errors":[{"path":"$","message":"output is not valid JSON"}]}');
INSERT INTO public.evaluation_results VALUES ('res_01MAPMZCGMRXXJ6EARA3G3J2Y3', 'fixture', false, '2026-12-25 13:06:51.028+00', 'eval_01MAPMZCFA2VT48PQVZC2JV7N4', 'call_01MAPMZAXP9T725P94BGEZCN48', 'rwd_01MAPMZAV40VW44ZSM1C946HF3', 'scored', 1, NULL, '{"errors":[]}');
INSERT INTO public.evaluations VALUES ('eval_01MAPMZCFA2VT48PQVZC2JV7N4', 'fixture', false, '2026-12-25 13:06:50.986+00', 'dsv_01MAPMZAZHA85XYZ12D3HGFTSY', NULL, NULL, NULL, '[{"reward":"rwd_01MAPMZAV40VW44ZSM1C946HF3","revision":1,"skipped":0,"errors":0,"total":1.0,"total_of_squares":1.0,"histogram":[1,0,0,0,0,0,0,0,0,1],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"unpriced":false,"estimated":false}}]', 'call_01MAPMZAXP9T725P94BGEZCN48', 'succeeded', NULL, 2, 2, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZAYHBZBRX6EADNMXW5SM', 'fixture', false, '2026-12-25 13:06:49.425+00', 'call_01MAPMZAXP9T725P94BGEZCN48', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9HJM6Z4ZQWB9ANZ33P', 'fixture', false, '2026-12-25 13:06:51.825+00', 'call_01MAPMZD9HJM6Z4ZQWB9ANZ33N', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9HJM6Z4ZQWB9ANZ33R', 'fixture', false, '2026-12-25 13:06:51.825+00', 'call_01MAPMZD9HJM6Z4ZQWB9ANZ33Q', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9HJM6Z4ZQWB9ANZ33T', 'fixture', false, '2026-12-25 13:06:51.825+00', 'call_01MAPMZD9HJM6Z4ZQWB9ANZ33S', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9HJM6Z4ZQWB9ANZ33W', 'fixture', false, '2026-12-25 13:06:51.825+00', 'call_01MAPMZD9HJM6Z4ZQWB9ANZ33V', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FN', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FM', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FQ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FP', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FS', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FR', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FV', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FT', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FX', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FW', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8FZ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8FY', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8G1', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8G0', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8G3', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8G2', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8G5', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8G4', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8G7', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8G6', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8G9', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8G8', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GB', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GA', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GD', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GC', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GF', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GE', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GH', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GG', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GK', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GJ', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GN', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GM', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GQ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GP', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GS', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GR', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GV', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GT', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GX', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GW', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8GZ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8GY', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8H1', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8H0', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8H3', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8H2', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8H5', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8H4', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8H7', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8H6', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8H9', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8H8', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HB', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HA', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HD', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HC', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HF', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HE', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HH', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HG', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HK', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HJ', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HN', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HM', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HQ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HP', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HS', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HR', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HV', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HT', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HX', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HW', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8HZ', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8HY', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8J1', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8J0', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9JJ3GCBEPVJB5DF8J3', 'fixture', false, '2026-12-25 13:06:51.826+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8J2', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZ9Y', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9JJ3GCBEPVJB5DF8J4', NULL, 0, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZA0', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9KNEFM65JPEQ0AFZ9Z', NULL, 1, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZA3', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9KNEFM65JPEQ0AFZA1', 'call_01MAPMZD9KNEFM65JPEQ0AFZA2', NULL, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZA6', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9KNEFM65JPEQ0AFZA4', 'call_01MAPMZD9KNEFM65JPEQ0AFZA5', NULL, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZA9', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9KNEFM65JPEQ0AFZA7', 'call_01MAPMZD9KNEFM65JPEQ0AFZA8', NULL, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MAPMZD9KNEFM65JPEQ0AFZAC', 'fixture', false, '2026-12-25 13:06:51.827+00', 'call_01MAPMZD9KNEFM65JPEQ0AFZAA', 'call_01MAPMZD9KNEFM65JPEQ0AFZAB', NULL, NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('fixture', false, '\x8254c329a92850f6d539dd376f4816ee2764517da5e0235514af433164480d7a', '\xc11d1a515e6e5bfdeffb0d6e2102c2533768aff4a2f92a1f5c8bc6d077d7acab', '\x7b226964223a2263616c6c5f30314d41504d5a41464250535250503935304a48463638455242222c226f626a656374223a2264697374696c6c5f63616c6c222c226c6976656d6f6465223a66616c73652c22637265617465645f6174223a22323032362d31322d32355431333a30363a34382e3933393030305a222c226d65737361676573223a5b7b22726f6c65223a2275736572222c22636f6e74656e74223a224e554c205c7530303030227d5d2c22746f6f6c73223a5b5d2c226f7574707574223a7b2274657874223a226f222c22746f6f6c5f63616c6c73223a5b5d7d2c227265666572656e6365223a7b227a223a313138303539313632303731373431313330333432342c2261223a317d2c226d6f64656c223a6e756c6c2c22746167223a6e756c6c2c2265787465726e616c5f6964223a2278222c2267726f7570223a6e756c6c2c226d65746164617461223a7b7d2c22666565646261636b223a6e756c6c7d', '2026-12-25 13:06:48.928484+00', 'call_01MAPMZAFBPSRPP950JHF68ERB', NULL);
INSERT INTO public.keyring VALUES ('fingerprint', '\x67414141414142724c6d706e35457a79726f73772d4432333868436d5f446b36726c77753535714862354d44495f53596c53387a78536e434764563763466433594c4e46475f576663476f335646384533464e6876574a53303034674a556b686a58474f6857653769544b456e4d546b5661523670666a46493857703173665341732d775455306e50735134');
INSERT INTO public.proposals VALUES ('prop_01MAPMZCJPTNTMQ0EXFHJWJ6RY', 'fixture', false, '2026-12-25 13:06:51.094+00', '{"id":"prop_01MAPMZCJPTNTMQ0EXFHJWJ6RY","object":"distill_recipe_proposal","livemode":false,"created_at":"2026-12-25T13:06:51.094000Z","status":"ready","dataset_version":"dsv_01MAPMZAZHA85XYZ12D3HGFTSY","objective":"cost","outcome":"report","max_cost_usd":1.0,"rewards":["rwd_01MAPMZAV40VW44ZSM1C946HF3"],"reward_selection":"explicit","reward_revisions":{"rwd_01MAPMZAV40VW44ZSM1C946HF3":1},"reward_audits":{"rwd_01MAPMZAV40VW44ZSM1C946HF3":{"audit":"aud_01MAPMZBDR5MVCRDB6EHXZ1T1B","verdict":"weak"}},"available_rewards":null,"student":null,"stages":[{"kind":"evaluate","params":{"split":null,"models":["teacher"],"rewards":[{"reward":"rwd_01MAPMZAV40VW44ZSM1C946HF3","revision":1}]},"estimated_cost_usd":0.0}],"estimated_cost_usd":0.0,"assumptions":{"gpu_usd_per_hour":2.5,"training_tflops":150.0,"generation_tflops":15.0,"judge_output_tokens":150,"train":{"calls":2,"prompt_tokens":15,"output_tokens":26},"holdout":{"calls":0,"prompt_tokens":0,"output_tokens":0},"judges":[],"plan":null,"student_parameters":null},"warnings":[{"code":"poor_audit","message":"rwd_01MAPMZAV40VW44ZSM1C946HF3 was found weak (accepts_probe, too_few_examples). Audit aud_01MAPMZBDR5MVCRDB6EHXZ1T1B says what to change.","reward":"rwd_01MAPMZAV40VW44ZSM1C946HF3"},{"code":"small_dataset","message":"The dataset has 2 training calls. A student needs 200 or more.","reward":null}]}');
INSERT INTO public.reward_parts VALUES ('rwd_01MAPMZHMCYG97236DER2P8NVD', 'rwd_01MAPMZAV40VW44ZSM1C946HF3');
INSERT INTO public.reward_parts VALUES ('rwd_01MAPMZHMCYG97236DER2P8NVD', 'rwd_01MAPMZDC7CA2AD43JAJBK3T8Q');
INSERT INTO public.reward_parts VALUES ('rwd_01MAPMZHMCYG97236DER2P8NVD', 'rwd_01MAPMZHK9H7VWP7X00CVMHEB4');
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZAVN1R1YX464XX17DG6J', 'fixture', false, '2026-12-25 13:06:49.333+00', 'rwd_01MAPMZAV40VW44ZSM1C946HF3', 1, '{"check":"json_schema","schema":{"type":"object","required":["answer","confidence"],"properties":{"answer":{"type":"string"},"confidence":{"type":"number","minimum":0,"maximum":1}}}}', '[]', NULL, NULL, NULL);
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZDBBFN0892T18WEDQ5HD', 'fixture', false, '2026-12-25 13:06:51.883+00', 'rwd_01MAPMZAV40VW44ZSM1C946HF3', 2, '{"check":"contains","all":["gladly"]}', '[]', NULL, NULL, NULL);
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZDC9SNB1286BQQWC8QH6', 'fixture', false, '2026-12-25 13:06:51.913+00', 'rwd_01MAPMZDC7CA2AD43JAJBK3T8Q', 1, '{"min_labels":50}', '[]', NULL, '{"labels":51,"holdout_auc":0.9283,"holdout_auc_interval":[0.8355,0.9805],"length_only_auc":0.5558,"quality":"usable","held_out_by":"prompt","trained_at":"2026-12-25T13:06:55.915237+00:00"}', '\x789c6d585b6e1c390cbc4a30df4e43a4a897afb2081693789218eb78b26307d920c8ddb7f4a2d46a7fd998a2248a2c92a5fe7d3a3fbffcbcdc4ef7bf4f1fafff9deeffa2cd718c776673e412c70f77f9f77715b35b621f801127ef1bf4f5f2f4bd606cadcfeb24c4240d7c3a7fbc3c8d95ef692389d676f87a7bc8672b6c3623383535f8fbf9f6a92d3721c91d6d36fa68b8c1b7cbe71fcf0fe36cde2891b1aec12fd7ebf3ec3407476c15bcdd7eed1c33c66271875fafb7cb38d86c91a3386ae8ebedfce99f796b6393938efebc5c2ae86da2bcb3882497c3f5e97c7ba8214e2425183198101ba241eeeb10490edcd1b6d86e82c4e450a5e4a3b71dfef2747e78fa350c688bd88642c7354d7577b3e13a36eaeec74499e83a38d2d4175b898efa95e63c751210b6a78e4f89eace3379eff4f4918d113326ab971be928fb63bdb3cc3e75fcf5fa70feb5ec8fd0e9fa25619967b83de9f99ab20e1319fc0758c34a9b4f96ee3cfe789a20cd5aa3a095648ae30dd6b4959b81c144b190a1e123f0cd40428a3c6da0346e07b06dc5d7718d4ddb2009d72268062338cd208418e3b4c3fef6c83c096a0178e34ce36bce6af4ec1ba0176fa5e9c944db31bdf560135b1f3b3c91b5ace62d7a1f74e7231939f8e0149ff8d609e9c5a771fcb1bad918623d7fc4ac1570b2ce3ad7e11131e58375a134b5826bc05a7360b44c9fd1ee38b24822a5483dd2193ab4c6051b1b3691141f9556898e16e1ec84af2d0f444ec1962e500d942dad0930784c6182d74273c9b938f01618068b7221712e5476490d8e9546ce9bd2929b81965a671b36a2e1e0a1d4927741b207fdeeb9f8294f20545a2a5db5206b03448363896556547c22552332f0582e5f0df6932a93c6381f07be9422f8eea353cf0eb981eb26d569540d265a6a8f461f34638b297d4a00974afaaac13ab35260b633bcf2da7a036787c14a6cc60ed31d46fa0a75b387d63a334e18e9eb9714f459726ab04c378c02d446caa5a9d707a9f04be9c21c899d62da327a068dc0393bf096e2c63e903f600a4df86188b910a534e3663052588e407930fa691a062389d507103c1a8ca26131e5a89f12a3659261b2cf12dc3446c2e4c5a1257b9132e61bbe04394b13032a0d030d72e75194dca060a0de615316ce370c418c57681fe326d568c0fb2a325b30521b73c38f558481c52549cde2502638be8ebc66b0c6181cc1ed26f7df8cb1b44a69261ae34e54823464990dd65a80fa13335becd390550b08379d31aaa1eb47945b98fc5c9a592e17f1bef49ce65f4b431edb620d35609172703ec2b7d8d1bd26a87335858e4e19e8f471a087ebb81641cb8f1532c17674a98032fa924b8a2f5a0e4d3042887187a71ea6e48e447ab1b7a45c80d6ea211979d3c98cfe213ce0c30072c18ef347ceba8a0d90331a9b2563f08ead23bddc51e7655152e17a6e9371ef3d889fea642dd051b1305a1325c597d603bf0339c78a1f350b949e33c36015d1d8217ab2c3e0a06ab2afc637da648bc3f828ad271561522d96e8237cc606098aaf8486972954dd560d8e8f178ff816eeb5ccb4ee8e3f16ca40913de5d157c41bf18aee299f3bb7c1f34514d7f0f6b684a9c88a8ee0f68699829371f6d271b26a41da49710d2de7875c760ff28c6418bc31980d4a96c7117b619599152c951748c70fc486411a775864780e01059a9c5c65381e385cda595fd9747896da989aa1238766837a46452abc67362e86b74f193615de133bbfaceaf3bda287e789f7914b59547cedf5655c84300c56568371594a8ff357490bca714a71ecb0e7342685b7b13cc51bbc973ce51b0264dbb8c22259f34bdf041e0e2c3591e387aa1be7efd5fefbfc7e92f240eb0b7506180cd3401d398a7d7d7456fc386a0d595fd45a355853235152d293d7969349ed6a45567ce44667a8c363606cb0bedb8bdc47f0c71556a503b191a61b2ea135b95bbba2941aaea1ed38281f143e6ac93c2cf2f60d6991855f0eeda47c0bc9c8da4d3265e0585f78ecd582734b172c708f5b6b06b91253c453a1e3eb57a95c8ad85f3a7e081b380d0d56846a317843de0834b4a883c7369dfb511cf05edae46f3d7865e9fecb90cccfd3f60a28f0f27c45d4f146240ddee1eb15c6bbf3ba7aaf3db3be84864e1ffe409cdeaedfbebfe64f8566efbc87aaca77a3b9cc258248f94abcbc37a53e88ed6c8c5128b60afdc7dbdca74dfbed9dd9b5b0fe2bbdf92bbff9ab5d7ffdf7c7e5e5f5b1c9380a8ecbc8855685dbb8eed3e5f9cbebd7bf7f5e1ebf7cc5adf357be081d8ef5109a9c3f02c9dde9e3e3f9e5749fbf6f24f4641fa1b538c1f0eef4f97afb76c63afaf33ff70bac65');
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZHKNT00R0E4AE1CRH9GY', 'fixture', false, '2026-12-25 13:06:56.245+00', 'rwd_01MAPMZHK9H7VWP7X00CVMHEB4', 1, '{"rubric":"Is it helpful?","base_url":"http://127.0.0.1:44913/v1","model":"m"}', '[]', '\xf5cd99e03b97f67ebe4c7729c11baf2c393ab850dac4ad8c08dda6fb4470641d', NULL, NULL);
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZHMVMQ2GY56JDAJCHC94', 'fixture', false, '2026-12-25 13:06:56.283+00', 'rwd_01MAPMZHMCYG97236DER2P8NVD', 1, '{"parts":[{"reward":"rwd_01MAPMZAV40VW44ZSM1C946HF3","revision":2},{"reward":"rwd_01MAPMZDC7CA2AD43JAJBK3T8Q","revision":1},{"reward":"rwd_01MAPMZHK9H7VWP7X00CVMHEB4","revision":1}]}', '[]', NULL, NULL, NULL);
INSERT INTO public.reward_revisions VALUES ('rev_01MAPMZHN5MW0NPEPN5DFRQBZK', 'fixture', false, '2026-12-25 13:06:56.293+00', 'rwd_01MAPMZHN31JWZP2A4S0KEC3JZ', 1, '{"url":"http://127.0.0.1:44913/v1"}', '[]', '\xf5cd99e03b97f67ebe4c7729c11baf2c393ab850dac4ad8c08dda6fb4470641d', NULL, NULL);
INSERT INTO public.reward_secrets VALUES ('fixture', false, 'rwd_01MAPMZHK9H7VWP7X00CVMHEB4', '\xf5cd99e03b97f67ebe4c7729c11baf2c393ab850dac4ad8c08dda6fb4470641d', '["api_key"]', '\x67414141414142724c6d707746536a326d735f507169532d38556e3848783366356754546b724d6a796f31666f427251766b346b4a53595a50695363376b646a6d6b665a73447639446b4c5a6c697550616b4c7548574b664268686c5f5068676f6339366955746e6134734939626d465a6a315a6f6253364232377772697458334d59344438756951796673487932377a4f5362735642454c376d4f3647754653304136546650777a4d65394c6b484c755651422d54383565327051663173366d45474f53623978494a4b6f7557353736782d33585f30684874433846662d4e397a77444678794e724e326c35724639595563474a5834665441686f6b6237536d59486573514f7a454d4975');
INSERT INTO public.reward_secrets VALUES ('fixture', false, 'rwd_01MAPMZHN31JWZP2A4S0KEC3JZ', '\xf5cd99e03b97f67ebe4c7729c11baf2c393ab850dac4ad8c08dda6fb4470641d', '["secret"]', '\x67414141414142724c6d707751626e3953305778356933592d66514c4a69616137595972414578355271767732787566704c73785471546c4d345465684141584a336a63564f614a4a5931764a41753730767667755f35324359624b743959594c72443958556b33394d3674746748303941504943475a76774c34625330763137436b37367566794f4d4c496f575235346c785478764f413947597938494c5f6d76354b79524846683065734f2d4536715074557a414d584d2d66726c37374c58574164636e312d4c69674435706a53675467316557475347454875474e755053534b567645466875565568694354593238364930426b636f69794c32675876747830764d456e3258395071');
INSERT INTO public.rewards VALUES ('rwd_01MAPMZAV40VW44ZSM1C946HF3', 'fixture', false, '2026-12-25 13:06:49.316+00', 'under-test', 'verifier', 'active', 2, 0, NULL, NULL, '{}');
INSERT INTO public.rewards VALUES ('rwd_01MAPMZDC7CA2AD43JAJBK3T8Q', 'fixture', false, '2026-12-25 13:06:51.911+00', 'learnt', 'feedback_rm', 'active', 1, 0, NULL, NULL, '{}');
INSERT INTO public.rewards VALUES ('rwd_01MAPMZHK9H7VWP7X00CVMHEB4', 'fixture', false, '2026-12-25 13:06:56.233+00', 'under-test', 'judge', 'active', 1, 1, NULL, NULL, '{}');
INSERT INTO public.rewards VALUES ('rwd_01MAPMZHMCYG97236DER2P8NVD', 'fixture', false, '2026-12-25 13:06:56.268+00', 'under-test', 'composite', 'active', 1, 0, NULL, NULL, '{}');
INSERT INTO public.rewards VALUES ('rwd_01MAPMZHN31JWZP2A4S0KEC3JZ', 'fixture', false, '2026-12-25 13:06:56.291+00', 'under-test', 'webhook', 'active', 1, 1, NULL, NULL, '{}');
INSERT INTO public.verdicts VALUES ('fixture', false, '\x1b77ec6c53de45d02d57225604143661325f440a8189f7edbd205d4381c177da', '4', '"Because."', '2026-12-25 13:06:56.544166+00');
INSERT INTO public.verdicts VALUES ('fixture', false, '\xbb388a1892561f1351d58c633828807bbed14b3dff9edb077c57294289ddbaf0', '4', '"Because."', '2026-12-25 13:06:56.544186+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT pk_api_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT pk_audits PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT pk_calls PRIMARY KEY (id);
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT pk_dataset_calls PRIMARY KEY (dataset_id, call_id);
ALTER TABLE ONLY public.dataset_names
    ADD CONSTRAINT pk_dataset_names PRIMARY KEY (project, livemode, name);
ALTER TABLE ONLY public.dataset_versions
    ADD CONSTRAINT pk_dataset_versions PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT pk_evaluation_results PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluations
    ADD CONSTRAINT pk_evaluations PRIMARY KEY (id);
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT pk_feedback PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT pk_idempotency_keys PRIMARY KEY (project, livemode, key_hash);
ALTER TABLE ONLY public.keyring
    ADD CONSTRAINT pk_keyring PRIMARY KEY (name);
ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT pk_proposals PRIMARY KEY (id);
ALTER TABLE ONLY public.reward_parts
    ADD CONSTRAINT pk_reward_parts PRIMARY KEY (reward_id, part_id);
ALTER TABLE ONLY public.reward_revisions
    ADD CONSTRAINT pk_reward_revisions PRIMARY KEY (id);
ALTER TABLE ONLY public.reward_secrets
    ADD CONSTRAINT pk_reward_secrets PRIMARY KEY (reward_id, url_hash);
ALTER TABLE ONLY public.rewards
    ADD CONSTRAINT pk_rewards PRIMARY KEY (id);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT pk_trainings PRIMARY KEY (id);
ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT pk_verdicts PRIMARY KEY (project, livemode, key);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT uq_api_keys_token_hash UNIQUE (token_hash);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT uq_calls_project_livemode_external_id UNIQUE (project, livemode, external_id);
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT uq_evaluation_results_call_id_evaluation_id_reward_id UNIQUE (call_id, evaluation_id, reward_id);
ALTER TABLE ONLY public.reward_revisions
    ADD CONSTRAINT uq_reward_revisions_reward_id_revision UNIQUE (reward_id, revision);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT uq_trainings_reward_id UNIQUE (reward_id);
CREATE INDEX ix_audits_project_livemode_id ON public.audits USING btree (project, livemode, id);
CREATE INDEX ix_audits_reward_id ON public.audits USING btree (reward_id);
CREATE INDEX ix_calls_project_livemode_feedback_id ON public.calls USING btree (project, livemode, feedback, id);
CREATE INDEX ix_calls_project_livemode_id ON public.calls USING btree (project, livemode, id);
CREATE INDEX ix_calls_project_livemode_model_id ON public.calls USING btree (project, livemode, model, id);
CREATE INDEX ix_calls_project_livemode_tag_id ON public.calls USING btree (project, livemode, tag, id);
CREATE INDEX ix_dataset_calls_call_id ON public.dataset_calls USING btree (call_id);
CREATE INDEX ix_dataset_versions_project_livemode_id ON public.dataset_versions USING btree (project, livemode, id);
CREATE INDEX ix_evaluation_results_evaluation_id_id ON public.evaluation_results USING btree (evaluation_id, id);
CREATE INDEX ix_evaluations_project_livemode_id ON public.evaluations USING btree (project, livemode, id);
CREATE INDEX ix_feedback_call_id ON public.feedback USING btree (call_id);
CREATE INDEX ix_feedback_project_livemode_id ON public.feedback USING btree (project, livemode, id);
CREATE INDEX ix_feedback_rejected_id ON public.feedback USING btree (rejected_id) WHERE (rejected_id IS NOT NULL);
CREATE INDEX ix_idempotency_keys_call_id ON public.idempotency_keys USING btree (call_id);
CREATE INDEX ix_idempotency_keys_created_at ON public.idempotency_keys USING btree (created_at);
CREATE INDEX ix_idempotency_keys_feedback_id ON public.idempotency_keys USING btree (feedback_id);
CREATE INDEX ix_proposals_project_livemode_id ON public.proposals USING btree (project, livemode, id);
CREATE INDEX ix_rewards_project_livemode_id ON public.rewards USING btree (project, livemode, id);
CREATE INDEX ix_verdicts_created_at ON public.verdicts USING btree (created_at);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT fk_audits_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT fk_audits_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT fk_dataset_calls_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id);
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT fk_dataset_calls_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.dataset_versions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT fk_evaluation_results_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT fk_evaluation_results_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluations
    ADD CONSTRAINT fk_evaluations_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT fk_feedback_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT fk_feedback_rejected_id FOREIGN KEY (rejected_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT fk_idempotency_keys_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT fk_idempotency_keys_feedback_id FOREIGN KEY (feedback_id) REFERENCES public.feedback(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_parts
    ADD CONSTRAINT fk_reward_parts_part_id FOREIGN KEY (part_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.reward_parts
    ADD CONSTRAINT fk_reward_parts_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_revisions
    ADD CONSTRAINT fk_reward_revisions_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_secrets
    ADD CONSTRAINT fk_reward_secrets_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT fk_trainings_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT fk_trainings_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
