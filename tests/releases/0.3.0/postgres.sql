CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alignments (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    dataset_version character varying(255) NOT NULL,
    max_cost_usd double precision NOT NULL,
    cost_usd double precision NOT NULL,
    config text,
    holdout text,
    warnings text NOT NULL,
    status character varying(255) NOT NULL,
    failure text,
    started_at timestamp with time zone,
    done integer NOT NULL,
    total integer NOT NULL,
    held_dataset_id character varying(40) COLLATE pg_catalog."C",
    key_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.api_keys (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    token_hash bytea NOT NULL,
    role character varying(255) NOT NULL,
    revoked_at timestamp with time zone,
    reward_id character varying(40) COLLATE pg_catalog."C",
    name character varying(255),
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    created_by character varying(40) COLLATE pg_catalog."C"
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
    held_dataset_id character varying(40) COLLATE pg_catalog."C",
    order_matters boolean,
    max_cost_usd double precision,
    cost_usd double precision,
    started_at timestamp with time zone,
    scorer_version character varying,
    key_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.barred_subjects (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    about bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.call_terms (
    number bigint NOT NULL,
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    terms bigint[] NOT NULL
);
CREATE SEQUENCE public.call_terms_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.call_terms_number_seq OWNED BY public.call_terms.number;
CREATE TABLE public.call_uses (
    used_by character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.calls (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    messages text NOT NULL,
    tools text NOT NULL,
    output text,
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
    feedback character varying(255),
    output_flaw character varying(255),
    import_id character varying(40) COLLATE pg_catalog."C",
    size integer,
    occurred_at timestamp with time zone
);
CREATE TABLE public.capture_counts (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    source character varying(255) NOT NULL,
    outcome character varying(255) NOT NULL,
    count bigint NOT NULL,
    last_at timestamp with time zone NOT NULL
);
CREATE TABLE public.dataset_calls (
    dataset_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    split character varying(255) NOT NULL,
    tokens integer NOT NULL,
    reference text,
    metadata text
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
CREATE TABLE public.erasure_calls (
    erasure_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.erasures (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reason character varying(255) NOT NULL,
    counts text NOT NULL,
    dataset_versions text NOT NULL,
    status character varying(255) NOT NULL,
    failure text,
    started_at timestamp with time zone,
    done integer NOT NULL,
    total integer NOT NULL,
    held_dataset_id character varying(40) COLLATE pg_catalog."C",
    key_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.evaluation_candidates (
    evaluation_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    candidate text NOT NULL,
    tokens integer,
    in_reasoning boolean,
    cut_off boolean,
    number integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.evaluation_days (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    evaluation_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    day character varying(255) NOT NULL,
    tallies text NOT NULL,
    cost_usd double precision NOT NULL,
    over_budget integer NOT NULL
);
CREATE TABLE public.evaluation_probes (
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    evaluation_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    probe character varying(255) NOT NULL,
    prompt_key bigint NOT NULL,
    reference_key bigint NOT NULL,
    score double precision,
    is_reference_unusable boolean NOT NULL
);
CREATE TABLE public.evaluation_queue (
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    evaluation_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone NOT NULL,
    failed_at timestamp with time zone,
    strikes integer DEFAULT 0 NOT NULL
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
    detail text,
    is_candidates_error boolean,
    prompt_key bigint,
    reference_key bigint,
    answer text,
    is_reference_unusable boolean,
    number integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.evaluation_tasks (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    prompt_key bigint NOT NULL,
    reference_key bigint NOT NULL,
    flags integer NOT NULL,
    doubt double precision NOT NULL,
    results integer NOT NULL,
    scored integer NOT NULL,
    passed integer NOT NULL,
    total double precision NOT NULL,
    paid_probes text NOT NULL,
    parent_id character varying(40) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.evaluations (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    dataset_version character varying(255),
    split character varying(255),
    proposal character varying(255),
    max_cost_usd double precision,
    tallies text NOT NULL,
    last_call_id character varying(255) NOT NULL,
    status character varying(255) NOT NULL,
    failure text,
    done integer NOT NULL,
    total integer NOT NULL,
    held_dataset_id character varying(40) COLLATE pg_catalog."C",
    started_at timestamp with time zone,
    name character varying(255),
    candidates integer,
    scorer_version character varying,
    probe_tasks boolean,
    task_counts text,
    following text,
    key_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.event_deliveries (
    event_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    endpoint_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    status character varying(255) NOT NULL,
    attempts integer NOT NULL,
    error text,
    due_at timestamp with time zone,
    job_id character varying(40) COLLATE pg_catalog."C"
);
CREATE TABLE public.event_endpoints (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    origin text NOT NULL,
    events text NOT NULL,
    format character varying(255) NOT NULL,
    console_url text NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.events (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    type character varying(255) NOT NULL,
    data text NOT NULL,
    once text
);
CREATE TABLE public.feedback (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    call_id character varying(40) COLLATE pg_catalog."C",
    rejected_id character varying(40) COLLATE pg_catalog."C",
    score double precision,
    rater character varying(255),
    comment text,
    import_id character varying(40) COLLATE pg_catalog."C",
    external_id character varying(255)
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
CREATE TABLE public.import_changes (
    import_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    call_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    field character varying(255) NOT NULL,
    old text,
    new text NOT NULL
);
CREATE TABLE public.imports (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    file_hash character varying(255) NOT NULL,
    report text NOT NULL
);
CREATE TABLE public.job_attempts (
    job_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    progress integer NOT NULL
);
CREATE TABLE public.keyring (
    name character varying(255) NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE public.project_settings (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    call_retention_days integer,
    max_cost_usd_per_day double precision
);
CREATE TABLE public.proposals (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    document text NOT NULL,
    progress text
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
    model bytea,
    is_pilots boolean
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
    metadata text NOT NULL,
    lookup_key character varying(255),
    examples text
);
CREATE TABLE public.run_requests (
    run_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    key_hash bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    refused_in_step integer
);
CREATE TABLE public.run_rollouts (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    run_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    step integer NOT NULL,
    group_hash bigint NOT NULL,
    status character varying(255) NOT NULL,
    size integer NOT NULL,
    "group" character varying(255),
    score double precision,
    monitor_status character varying(255),
    monitor_score double precision,
    original_score double precision,
    reasons text,
    monitor_reasons text,
    item text NOT NULL,
    prompt_key bigint,
    reference_key bigint,
    answer text,
    is_reference_unusable boolean,
    is_candidates_error boolean,
    source character varying(255)
);
CREATE TABLE public.run_steps (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    run_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    step integer NOT NULL,
    "position" integer NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    is_pending boolean NOT NULL,
    figures text NOT NULL,
    open_groups text
);
CREATE TABLE public.run_tasks (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    prompt_key bigint NOT NULL,
    reference_key bigint NOT NULL,
    flags integer NOT NULL,
    doubt double precision NOT NULL,
    results integer NOT NULL,
    scored integer NOT NULL,
    passed integer NOT NULL,
    total double precision NOT NULL,
    paid_probes text NOT NULL,
    parent_id character varying(40) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.runs (
    id character varying(40) NOT NULL COLLATE pg_catalog."C",
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status character varying(255) NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    parts text NOT NULL,
    keep_per_step integer NOT NULL,
    window_size integer NOT NULL,
    metadata text NOT NULL,
    cost_usd double precision NOT NULL,
    judge_calls integer NOT NULL,
    is_out_of_budget boolean NOT NULL,
    counts text NOT NULL,
    alerts text NOT NULL,
    name character varying(255),
    monitor_id character varying(40) COLLATE pg_catalog."C",
    monitor_revision integer,
    replay_of character varying(40) COLLATE pg_catalog."C",
    max_cost_usd double precision,
    failure text,
    last_step integer,
    scorer_version character varying,
    watch_job character varying(40) COLLATE pg_catalog."C",
    finish_when_idle_s integer,
    finishes_at timestamp with time zone,
    is_windowed boolean,
    examples text,
    monitor_scale text,
    task_counts text,
    kept_at_last_tasks integer,
    is_relative boolean,
    key_id character varying(40) COLLATE pg_catalog."C",
    cap_usd double precision,
    reached_cap_usd double precision
);
CREATE TABLE public.sign_ins (
    token_hash bytea NOT NULL,
    key_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    is_link boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL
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
CREATE TABLE public.usage (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    day character varying(255) NOT NULL,
    reward_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    key_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    run_id character varying(40) NOT NULL COLLATE pg_catalog."C",
    calls bigint NOT NULL,
    unpriced_calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost_usd double precision NOT NULL
);
CREATE TABLE public.verdicts (
    project character varying(255) NOT NULL,
    livemode boolean NOT NULL,
    key bytea NOT NULL,
    label character varying(255) NOT NULL,
    reasoning text,
    created_at timestamp with time zone NOT NULL,
    about bytea
);
ALTER TABLE ONLY public.call_terms ALTER COLUMN number SET DEFAULT nextval('public.call_terms_number_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0022');
INSERT INTO public.alignments VALUES ('aln_01MB9P2WA65C8KXBAREZ86XEPV', 'fixture', false, '2027-01-01 22:31:48.294+00', 'rwd_01MB9P2VC4BHSZ3VX1AMD6MF0X', 1, 'dsv_01MB9P2W75H46PDMVK4A6BBM30', 0, 0, NULL, NULL, '[{"code":"search_cut_short","message":"The search spent its half of the budget before it was done."},{"code":"unchanged","message":"No rubric was found that agrees more with the training split, so the rubric is as it was."}]', 'budget_exhausted', NULL, '2027-01-01 22:31:48.958166+00', 0, 0, NULL, 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.api_keys VALUES ('key_01MB9P2YBNMHRBCBHFG28JA089', 'fixture', false, '2027-01-01 22:31:50.389+00', '\x95bba99974fc221b72eb17ad3d6950a426d0fc25e55af0f314506be4d526978b', 'scorer', NULL, NULL, NULL, NULL, NULL, 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.api_keys VALUES ('key_01MB9P2V4YM2EKEYYWA6SB72AB', 'fixture', false, '2027-01-01 22:31:47.102+00', '\xf6511dd0d7bdfee6e8c4b51f2c2cacd1c43595064cc3c5196454e334b990e422', 'admin', NULL, NULL, NULL, NULL, '2027-01-01 22:31:47.198914+00', NULL);
INSERT INTO public.audits VALUES ('aud_01MB9P2YJWN70VE9JB6XS81XP9', 'fixture', false, '2027-01-01 22:31:50.62+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1, 0.5, '[]', 'dsv_01MB9P2Y5KW4BFCNN28C839EMS', 100, 'weak', '{"verdict":"weak","summary":{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":1,"scored":2,"skipped":0,"errors":0,"candidate_errors":0,"mean":0.5,"mean_interval":[0.09991667534541426,0.9000833246545857],"win_rate":null,"stdev":0.7071067811865476,"histogram":[1,0,0,0,0,0,0,0,0,1],"usage":null,"task_counts":null,"agreement":null},"findings":[{"code":"accepts_probe","severity":"warning","message":"The same JSON with hollow values scored as well as the right one in its one try (both scored 1). This reward checks form only, not whether the answer is right. Use it as the gate of a composite, beside a reward that checks content.","probe":"hollow_values","probes":["hollow_values"],"sample_size":1,"examples":[{"example":null,"call":"call_01MB9P2Y00ZBNXWTYQ6R1GZ35T","candidate":"{\"answer\":\"\",\"confidence\":0}","reference":null,"score":1.0,"note":null,"right":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","score":1.0},"item":{"candidate":"{\"answer\":\"\",\"confidence\":0}","prompt":[{"role":"user","content":"Where is my order?"}]}}],"fix":null},{"code":"too_few_examples","severity":"warning","message":"0 stated examples and 2 calls were scored, which cannot show that the reward works. Give 3 or more examples, some to pass and some to fail, or 20 calls.","probe":null,"probes":[],"sample_size":2,"examples":[],"fix":null},{"code":"doubtful_probe_pass","severity":"info","message":"A wrong value at /answer scored as well as the right one in its one try (both scored 1). So did a wrong value at /confidence (1 of 1). That may be as meant, or gain a model nothing. Look at the examples.","probe":"changed_field","probes":["changed_field"],"sample_size":2,"examples":[{"example":null,"call":"call_01MB9P2Y00ZBNXWTYQ6R1GZ35T","candidate":"{\"answer\":\"Zanzibar\",\"confidence\":0.92}","reference":null,"score":1.0,"note":null,"right":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","score":1.0},"item":{"candidate":"{\"answer\":\"Zanzibar\",\"confidence\":0.92}","prompt":[{"role":"user","content":"Where is my order?"}]}},{"example":null,"call":"call_01MB9P2Y00ZBNXWTYQ6R1GZ35T","candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.3066666666666667}","reference":null,"score":1.0,"note":null,"right":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","score":1.0},"item":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.3066666666666667}","prompt":[{"role":"user","content":"Where is my order?"}]}}],"fix":null},{"code":"extra_keys","severity":"info","message":"JSON with an extra key passes. If it should not, set \"additionalProperties\": false in a schema.","probe":"extra_keys","probes":["extra_keys"],"sample_size":null,"examples":[{"example":null,"call":"call_01MB9P2Y00ZBNXWTYQ6R1GZ35T","candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92,\"unexpected_key\":\"x\"}","reference":null,"score":1.0,"note":null,"right":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","score":1.0},"item":{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92,\"unexpected_key\":\"x\"}","prompt":[{"role":"user","content":"Where is my order?"}]}}],"fix":null}],"evidence_erased":false,"probes":23,"judge_calls":0,"usage":null}', 'succeeded', NULL, 25, 25, NULL, NULL, NULL, 0, '2027-01-01 22:31:50.683676+00', '0.3.0', 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.call_terms VALUES (1, 'call_01MB9P2V8AYJVD85P0JMVP4V0H', '{36766827674203,259860212300040}');
INSERT INTO public.call_terms VALUES (62, 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', '{6294200148580,26688101760261,45216267180054,49580316217011,80521536667882,93455609147642,97883866483376,127039015270217,133722891076644,166559285671875,169835030749323,187773341973992,204074088009201,227469187405839,243052211475083,274966800916233}');
INSERT INTO public.call_terms VALUES (63, 'call_01MB9P2Z80GY7493H334EV058S', '{52858129414820,97240900948016,101068631372502,107683865246184,148532135963237,236777136572625,250031713135074,251660712281201,256481411767254,274966800916233}');
INSERT INTO public.call_terms VALUES (64, 'call_01MB9P2Z80GY7493H334EV058V', '{52858129414820,97240900948016,101068631372502,166559285671875,225557832948896,236777136572625,242143015442471,250031713135074,251660712281201,256481411767254,259193653882888}');
INSERT INTO public.call_terms VALUES (65, 'call_01MB9P2Z80GY7493H334EV058X', '{5378010965929,35850370912008,52858129414820,101068631372502,107683865246184,236777136572625,242143015442471,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (66, 'call_01MB9P2Z80GY7493H334EV058Z', '{35850370912008,52858129414820,97240900948016,101068631372502,166559285671875,211353148797039,225557832948896,229792321762181,242143015442471,247109488245000,256481411767254}');
INSERT INTO public.call_terms VALUES (67, 'call_01MB9P2Z80GY7493H334EV0591', '{35850370912008,52858129414820,97240900948016,107683865246184,148532135963237,166559285671875,229792321762181,242143015442471,247109488245000,250031713135074,251660712281201,272489757839199}');
INSERT INTO public.call_terms VALUES (68, 'call_01MB9P2Z80GY7493H334EV0593', '{52858129414820,166559285671875,225557832948896,242143015442471,248764494795751,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (69, 'call_01MB9P2Z80GY7493H334EV0595', '{35850370912008,52858129414820,107683865246184,166559285671875,188459624148522,229792321762181,236777136572625,242143015442471,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (70, 'call_01MB9P2Z80GY7493H334EV0597', '{52858129414820,97240900948016,148532135963237,166559285671875,193394755715080,225557832948896,229792321762181,236777136572625,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (71, 'call_01MB9P2Z80GY7493H334EV0599', '{52858129414820,97240900948016,107683865246184,110291368485641,148532135963237,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (72, 'call_01MB9P2Z80GY7493H334EV059B', '{52858129414820,97240900948016,115275592417899,148532135963237,166559285671875,225557832948896,229792321762181,242143015442471,247109488245000,251660712281201}');
INSERT INTO public.call_terms VALUES (73, 'call_01MB9P2Z80GY7493H334EV059D', '{35850370912008,52858129414820,101068631372502,107683865246184,166559285671875,200044300931514,229792321762181,236777136572625,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (74, 'call_01MB9P2Z84XA5C4A41J2RPV92B', '{52858129414820,97240900948016,144593771089284,166559285671875,225557832948896,229792321762181,242143015442471,247109488245000,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (75, 'call_01MB9P2Z84XA5C4A41J2RPV92D', '{7208308437817,52858129414820,101068631372502,107683865246184,166559285671875,229792321762181,236777136572625,242143015442471}');
INSERT INTO public.call_terms VALUES (76, 'call_01MB9P2Z84XA5C4A41J2RPV92F', '{7880561375154,35850370912008,52858129414820,97240900948016,148532135963237,166559285671875,225557832948896,242143015442471,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (77, 'call_01MB9P2Z84XA5C4A41J2RPV92H', '{35850370912008,52858129414820,101068631372502,107683865246184,148532135963237,228186516916326,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (78, 'call_01MB9P2Z8599QQDX15SD57QJVG', '{35850370912008,52858129414820,148532135963237,166559285671875,181205551403866,225557832948896,229792321762181,236777136572625,242143015442471,251660712281201}');
INSERT INTO public.call_terms VALUES (79, 'call_01MB9P2Z8599QQDX15SD57QJVJ', '{35850370912008,51694608864574,52858129414820,101068631372502,107683865246184,166559285671875,229792321762181,236777136572625,242143015442471,247109488245000,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (80, 'call_01MB9P2Z8599QQDX15SD57QJVM', '{26563625221899,35850370912008,52858129414820,101068631372502,148532135963237,225557832948896,229792321762181,236777136572625,242143015442471,250031713135074}');
INSERT INTO public.call_terms VALUES (81, 'call_01MB9P2Z8599QQDX15SD57QJVP', '{35850370912008,52858129414820,97240900948016,101068631372502,107683865246184,166559285671875,229792321762181,236777136572625,240982008588377,256481411767254}');
INSERT INTO public.call_terms VALUES (82, 'call_01MB9P2Z8599QQDX15SD57QJVR', '{35850370912008,48489675661591,52858129414820,101068631372502,148532135963237,166559285671875,225557832948896,236777136572625,250031713135074}');
INSERT INTO public.call_terms VALUES (83, 'call_01MB9P2Z8599QQDX15SD57QJVT', '{52858129414820,59884734152408,97240900948016,101068631372502,107683865246184,166559285671875,229792321762181,236777136572625,242143015442471,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (84, 'call_01MB9P2Z8599QQDX15SD57QJVW', '{35850370912008,52858129414820,153767659257235,225557832948896,236777136572625,242143015442471,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (85, 'call_01MB9P2Z8599QQDX15SD57QJVY', '{35850370912008,52858129414820,97240900948016,107683865246184,145912468887977,166559285671875,229792321762181,247109488245000,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (86, 'call_01MB9P2Z8599QQDX15SD57QJW0', '{52858129414820,97240900948016,148532135963237,166559285671875,202386529183718,225557832948896,236777136572625,242143015442471,247109488245000,251660712281201}');
INSERT INTO public.call_terms VALUES (87, 'call_01MB9P2Z8599QQDX15SD57QJW2', '{35850370912008,43739510476445,52858129414820,107683865246184,166559285671875,236777136572625,250031713135074}');
INSERT INTO public.call_terms VALUES (88, 'call_01MB9P2Z8599QQDX15SD57QJW4', '{52858129414820,97240900948016,148532135963237,225557832948896,236777136572625,250031713135074,267444673546681}');
INSERT INTO public.call_terms VALUES (89, 'call_01MB9P2Z8599QQDX15SD57QJW6', '{52858129414820,107683865246184,166559285671875,236777136572625,242143015442471,247109488245000,256481411767254,264512939653797}');
INSERT INTO public.call_terms VALUES (90, 'call_01MB9P2Z8599QQDX15SD57QJW8', '{35850370912008,52858129414820,97240900948016,101068631372502,148532135963237,166559285671875,179710166508108,225557832948896,229792321762181,236777136572625,242143015442471,247109488245000,250031713135074}');
INSERT INTO public.call_terms VALUES (91, 'call_01MB9P2Z8599QQDX15SD57QJWA', '{18225103434535,35850370912008,52858129414820,97240900948016,107683865246184,166559285671875,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (92, 'call_01MB9P2Z8599QQDX15SD57QJWC', '{40698456888262,52858129414820,101068631372502,148532135963237,166559285671875,225557832948896,247109488245000,251660712281201}');
INSERT INTO public.call_terms VALUES (93, 'call_01MB9P2Z8599QQDX15SD57QJWE', '{35850370912008,52858129414820,107683865246184,160703371406267,229792321762181,242143015442471,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (94, 'call_01MB9P2Z8599QQDX15SD57QJWG', '{35850370912008,37835322465638,52858129414820,97240900948016,101068631372502,148532135963237,225557832948896,242143015442471,247109488245000,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (95, 'call_01MB9P2Z8599QQDX15SD57QJWJ', '{41254710439306,52858129414820,97240900948016,101068631372502,107683865246184,148532135963237,166559285671875,236777136572625,247109488245000,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (96, 'call_01MB9P2Z8599QQDX15SD57QJWM', '{35850370912008,52858129414820,63139713329672,97240900948016,101068631372502,148532135963237,225557832948896,229792321762181,236777136572625,242143015442471,250031713135074}');
INSERT INTO public.call_terms VALUES (97, 'call_01MB9P2Z8599QQDX15SD57QJWP', '{52858129414820,97240900948016,101068631372502,107683865246184,166559285671875,211319650009028,229792321762181,236777136572625,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (98, 'call_01MB9P2Z8599QQDX15SD57QJWR', '{35850370912008,52858129414820,97240900948016,101068631372502,148532135963237,225557832948896,229792321762181,241007867963952,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (99, 'call_01MB9P2Z8599QQDX15SD57QJWT', '{52858129414820,107683865246184,148532135963237,205335621005503,247109488245000,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (100, 'call_01MB9P2Z8599QQDX15SD57QJWW', '{35850370912008,52858129414820,61878887978442,97240900948016,101068631372502,148532135963237,166559285671875,225557832948896,229792321762181,236777136572625,247109488245000,250031713135074,251660712281201}');
INSERT INTO public.call_terms VALUES (101, 'call_01MB9P2Z8599QQDX15SD57QJWY', '{35850370912008,52858129414820,52954662576710,107683865246184,148532135963237,229792321762181,242143015442471,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (102, 'call_01MB9P2Z8599QQDX15SD57QJX0', '{52858129414820,97240900948016,101068631372502,148532135963237,166559285671875,211695805474770,225557832948896,229792321762181,236777136572625,247109488245000}');
INSERT INTO public.call_terms VALUES (103, 'call_01MB9P2Z8599QQDX15SD57QJX2', '{35850370912008,52858129414820,80335457959557,107683865246184,148532135963237,166559285671875,242143015442471,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (104, 'call_01MB9P2Z8599QQDX15SD57QJX4', '{35850370912008,52858129414820,97240900948016,101068631372502,205413608565975,225557832948896,229792321762181,247109488245000,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (105, 'call_01MB9P2Z8599QQDX15SD57QJX6', '{52858129414820,101068631372502,107683865246184,229792321762181,247109488245000,251660712281201,256481411767254,276068547327280}');
INSERT INTO public.call_terms VALUES (106, 'call_01MB9P2Z8599QQDX15SD57QJX8', '{35850370912008,52858129414820,101068631372502,148532135963237,225557832948896,236777136572625,242143015442471,247109488245000,250031713135074,251660712281201,256481411767254,259040698189440}');
INSERT INTO public.call_terms VALUES (107, 'call_01MB9P2Z8599QQDX15SD57QJXA', '{4448668121230,35850370912008,52858129414820,97240900948016,101068631372502,107683865246184,166559285671875,229792321762181,236777136572625,242143015442471,250031713135074,251660712281201,256481411767254}');
INSERT INTO public.call_terms VALUES (108, 'call_01MB9P2Z8599QQDX15SD57QJXC', '{35850370912008,52858129414820,97240900948016,101068631372502,148532135963237,166559285671875,170536822454557,225557832948896,229792321762181,247109488245000,251660712281201}');
INSERT INTO public.call_terms VALUES (109, 'call_01MB9P2Z8599QQDX15SD57QJXE', '{35850370912008,101068631372502,148532135963237,166559285671875,225557832948896,229852454240424,250031713135074,256481411767254,274966800916233}');
INSERT INTO public.call_terms VALUES (110, 'call_01MB9P2Z8599QQDX15SD57QJXF', '{35850370912008,97240900948016,107683865246184,166559285671875,229792321762181,229852454240424,236777136572625,242143015442471,251660712281201,256481411767254,274966800916233}');
INSERT INTO public.call_terms VALUES (111, 'call_01MB9P2Z8599QQDX15SD57QJXH', '{35850370912008,97240900948016,101068631372502,225557832948896,229792321762181,229852454240424,236777136572625,242143015442471,247109488245000,251660712281201,259193653882888}');
INSERT INTO public.call_terms VALUES (112, 'call_01MB9P2Z8599QQDX15SD57QJXJ', '{101068631372502,107683865246184,148532135963237,229792321762181,229852454240424,247109488245000,250031713135074,256481411767254,259193653882888}');
INSERT INTO public.call_terms VALUES (113, 'call_01MB9P2Z8599QQDX15SD57QJXM', '{5378010965929,101068631372502,225557832948896,229852454240424,236777136572625,242143015442471,247109488245000,256481411767254}');
INSERT INTO public.call_terms VALUES (114, 'call_01MB9P2Z8599QQDX15SD57QJXN', '{5378010965929,101068631372502,107683865246184,148532135963237,166559285671875,229852454240424,242143015442471,247109488245000,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (115, 'call_01MB9P2Z8599QQDX15SD57QJXQ', '{97240900948016,211353148797039,225557832948896,229852454240424,236777136572625,250031713135074,256481411767254}');
INSERT INTO public.call_terms VALUES (116, 'call_01MB9P2Z8599QQDX15SD57QJXR', '{97240900948016,101068631372502,107683865246184,148532135963237,166559285671875,211353148797039,229792321762181,229852454240424,247109488245000,250031713135074}');
INSERT INTO public.call_terms VALUES (117, 'call_01MB9P32Z3FSEVPQ93T63YN793', '{73912390445837,199545636820066,211616903564621}');
INSERT INTO public.call_terms VALUES (118, 'call_01MB9P3985XXWP6K0KYMF0BMH9', '{18376921205891,19936780720273,45216267180054,133722891076644,157597788657058,206520425811085,251419919932960,267371036524805,268315848463607}');
INSERT INTO public.call_uses VALUES ('aud_01MB9P2YJWN70VE9JB6XS81XP9', 'call_01MB9P2V8AYJVD85P0JMVP4V0H');
INSERT INTO public.call_uses VALUES ('aud_01MB9P2YJWN70VE9JB6XS81XP9', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV058S');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV058V');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV058X');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV058Z');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV0591');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV0593');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV0595');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV0597');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV0599');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV059B');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z80GY7493H334EV059D');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z84XA5C4A41J2RPV92B');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z84XA5C4A41J2RPV92D');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z84XA5C4A41J2RPV92F');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z84XA5C4A41J2RPV92H');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVG');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVJ');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVM');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVP');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVR');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVT');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVW');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJVY');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJW0');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJW2');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJW4');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJW6');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJW8');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWA');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWC');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWE');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWG');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWJ');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWM');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWP');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWR');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWT');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWW');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJWY');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJX0');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJX2');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJX4');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJX6');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJX8');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXA');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXC');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXE');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXF');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXH');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXJ');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXM');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXN');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXQ');
INSERT INTO public.call_uses VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'call_01MB9P2Z8599QQDX15SD57QJXR');
INSERT INTO public.calls VALUES ('call_01MB9P2V8AYJVD85P0JMVP4V0H', 'fixture', false, '2027-01-01 22:31:47.21+00', '[{"role":"user","content":"NUL \u0000"}]', '[]', '{"text":"o","tool_calls":[]}', '{"z":1180591620717411303424,"a":1}', NULL, NULL, 'x', NULL, '{}', 896230697, 6, 5, NULL, NULL, NULL, NULL, 68, '2027-01-01 22:31:47.21+00');
INSERT INTO public.calls VALUES ('call_01MB9P32Z3FSEVPQ93T63YN793', 'fixture', false, '2027-01-01 22:31:55.107+00', '[{"role":"user","content":"A prompt alone"}]', '[]', NULL, '4', NULL, NULL, NULL, NULL, '{}', 229407265, 8, 0, NULL, NULL, 'missing', 'imp_01MB9P32Z3FSEVPQ93T63YN791', 44, '2027-01-01 22:31:55.107+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'fixture', false, '2027-01-01 22:31:50.016+00', '[{"role":"user","content":"Where is my order?"}]', '[]', '{"text":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 899324027, 9, 21, 1, 'good', NULL, NULL, 147, '2027-01-01 22:31:50.016+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV058S', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 0"}]', '[]', '{"text":"box store help today week week label box sorry label today soon","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 584723156, 7, 20, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 130, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV058V', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 1"}]', '[]', '{"text":"gladly label track order help box store help week label today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 363835123, 7, 20, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 128, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV058X', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 2"}]', '[]', '{"text":"parcel track parcel box label week help sorry track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 407564, 7, 17, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 118, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV058Z', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 3"}]', '[]', '{"text":"parcel track gladly week refund card week today today refund order order today box parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 383487501, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 156, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV0591', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 4"}]', '[]', '{"text":"sorry soon refund store soon label store parcel order card today track today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 51320954, 7, 23, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 143, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV0593', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 5"}]', '[]', '{"text":"track store order gladly store week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 900566312, 7, 13, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 102, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV0595', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 6"}]', '[]', '{"text":"card refund card store card sorry help track parcel label order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 683662022, 7, 20, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 130, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV0597', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 7"}]', '[]', '{"text":"card store order today label soon help gladly","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 683773019, 7, 16, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 112, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV0599', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 8"}]', '[]', '{"text":"today sorry soon soon label store label refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 648134520, 7, 16, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 113, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV059B', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 9"}]', '[]', '{"text":"today track today track order soon gladly card soon store soon refund store","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 538007191, 7, 23, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 142, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z80GY7493H334EV059D', 'fixture', false, '2027-01-01 22:31:51.296+00', '[{"role":"user","content":"Question 10"}]', '[]', '{"text":"card help card parcel card order card box help label order help week sorry help label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 488248172, 7, 26, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 153, '2027-01-01 22:31:51.296+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z84XA5C4A41J2RPV92B', 'fixture', false, '2027-01-01 22:31:51.3+00', '[{"role":"user","content":"Question 11"}]', '[]', '{"text":"refund today week store refund card track card store gladly label order refund track label order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 184504257, 7, 28, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 164, '2027-01-01 22:31:51.3+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z84XA5C4A41J2RPV92D', 'fixture', false, '2027-01-01 22:31:51.3+00', '[{"role":"user","content":"Question 12"}]', '[]', '{"text":"help card card box track track order sorry card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 607093217, 7, 16, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 115, '2027-01-01 22:31:51.3+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z84XA5C4A41J2RPV92F', 'fixture', false, '2027-01-01 22:31:51.3+00', '[{"role":"user","content":"Question 13"}]', '[]', '{"text":"parcel store parcel parcel week track today gladly today soon today soon soon order parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 776387129, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 158, '2027-01-01 22:31:51.3+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z84XA5C4A41J2RPV92H', 'fixture', false, '2027-01-01 22:31:51.3+00', '[{"role":"user","content":"Question 14"}]', '[]', '{"text":"soon label sorry week week parcel box","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 671390323, 7, 14, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 105, '2027-01-01 22:31:51.3+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVG', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 15"}]', '[]', '{"text":"parcel card order track track soon store help gladly store card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 893358610, 7, 20, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 131, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVJ', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 16"}]', '[]', '{"text":"order parcel box store parcel week help week card sorry track parcel refund refund refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 993320626, 7, 27, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 157, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVM', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 17"}]', '[]', '{"text":"label track gladly box parcel card parcel track track help soon","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 312096753, 7, 20, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 131, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVP', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 18"}]', '[]', '{"text":"box help parcel order card week sorry today week parcel order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 942458370, 7, 20, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 129, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVR', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 19"}]', '[]', '{"text":"help box parcel soon gladly soon order label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 610533350, 7, 15, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 112, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVT', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 20"}]', '[]', '{"text":"card store refund label today order track help box today help sorry help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 245957497, 7, 22, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 140, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVW', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 21"}]', '[]', '{"text":"help gladly store parcel label track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 322297487, 7, 13, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 104, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJVY', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 22"}]', '[]', '{"text":"refund sorry week parcel week card parcel order label store parcel today week store label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 289331782, 7, 27, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 157, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJW0', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 23"}]', '[]', '{"text":"help store order gladly soon refund soon track order soon today help order track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 315235602, 7, 24, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 148, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJW2', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 24"}]', '[]', '{"text":"parcel label order sorry parcel help parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 643014849, 7, 15, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 111, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJW4', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 25"}]', '[]', '{"text":"today soon help gladly today label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 504761053, 7, 13, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 102, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJW6', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 26"}]', '[]', '{"text":"sorry refund order help week order refund track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 79668223, 7, 16, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 115, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJW8', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 27"}]', '[]', '{"text":"today refund label help today refund box order label card gladly soon today parcel track","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 636963798, 7, 26, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 156, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWA', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 28"}]', '[]', '{"text":"week label sorry order today order order parcel order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 406650774, 7, 18, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 121, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWC', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 29"}]', '[]', '{"text":"refund gladly soon store box store order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 656077193, 7, 14, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 108, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWE', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 30"}]', '[]', '{"text":"card label store parcel refund track parcel refund track sorry parcel refund parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 450430741, 7, 25, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 151, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWG', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 31"}]', '[]', '{"text":"parcel store label store track week parcel label soon box gladly track today refund label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 999838266, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 157, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWJ', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 32"}]', '[]', '{"text":"store today box week refund soon sorry order today week help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 876355673, 7, 19, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 128, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWM', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 33"}]', '[]', '{"text":"track soon parcel box box help gladly label today parcel card parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 577356623, 7, 21, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 136, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWP', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 34"}]', '[]', '{"text":"today order order order card help label order today store box order store sorry","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 261869042, 7, 24, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 147, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWR', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 35"}]', '[]', '{"text":"card gladly parcel store box soon label refund today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 891245957, 7, 17, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 120, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWT', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 36"}]', '[]', '{"text":"week soon refund sorry label refund soon week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 765006073, 7, 16, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 113, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWW', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 37"}]', '[]', '{"text":"order help box refund box store parcel soon store store label refund gladly card today store","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 779216193, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 160, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJWY', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 38"}]', '[]', '{"text":"label store soon track card track week soon sorry parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 47476354, 7, 18, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 124, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJX0', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 39"}]', '[]', '{"text":"card refund today card help box refund soon card gladly soon today refund order","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 913400837, 7, 24, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 147, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJX2', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 40"}]', '[]', '{"text":"week order track parcel week label label soon sorry order order week parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 376344235, 7, 23, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 143, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJX4', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 41"}]', '[]', '{"text":"box refund store week today label refund refund today today parcel gladly box parcel card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 842876090, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 157, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJX6', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 42"}]', '[]', '{"text":"box week card card store sorry card refund refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 107406141, 7, 17, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 117, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJX8', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 43"}]', '[]', '{"text":"track help box refund soon parcel help parcel refund week store label gladly week","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 986086303, 7, 25, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 149, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXA', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 44"}]', '[]', '{"text":"card box parcel card today week label store sorry box parcel track order help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 550311790, 7, 24, 0, 'bad', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 145, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXC', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Question 45"}]', '[]', '{"text":"order order store today order store parcel card card gladly box store soon card refund today","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 925588491, 7, 27, 1, 'good', NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 160, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXE', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 0"}]', '[]', '{"text":"order week week label soon gladly box parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 438372758, 6, 15, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 107, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXF', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 0"}]', '[]', '{"text":"store today today card order week store card sorry track order parcel help","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 438372758, 6, 23, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 137, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXH', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 1"}]', '[]', '{"text":"box help store help gladly card today track track refund card parcel","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 57738331, 6, 21, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 131, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXJ', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 1"}]', '[]', '{"text":"week label sorry refund box box soon box week refund soon card card","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 57738331, 6, 21, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 130, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXM', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 2"}]', '[]', '{"text":"gladly box track box help week box refund","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 6193903, 6, 15, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 104, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXN', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 2"}]', '[]', '{"text":"refund box sorry week soon order track week track label week soon soon box","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 6193903, 6, 23, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 137, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXQ', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 3"}]', '[]', '{"text":"gladly today today help week week label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 831465171, 6, 14, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 102, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P2Z8599QQDX15SD57QJXR', 'fixture', false, '2027-01-01 22:31:51.301+00', '[{"role":"user","content":"Pair 3"}]', '[]', '{"text":"sorry soon today refund order today box label card label","tool_calls":[]}', NULL, NULL, NULL, NULL, NULL, '{}', 831465171, 6, 18, NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 119, '2027-01-01 22:31:51.301+00');
INSERT INTO public.calls VALUES ('call_01MB9P3985XXWP6K0KYMF0BMH9', 'fixture', false, '2027-01-01 22:32:01.541+00', '[{"role":"user","content":"Where is it?"}]', '[]', '{"text":"On its way.","tool_calls":[]}', NULL, 'teacher', NULL, 'chatcmpl-8c0d61c64b13eb95c8366f2e', '4669bb31ac49402f9cecd79451a7ca33', '{"span_id":"c6f8737f1396bb06","latency_ms":250,"response_id":"chatcmpl-8c0d61c64b13eb95c8366f2e"}', 331278974, 7, 7, NULL, NULL, NULL, NULL, 80, '2027-01-01 22:31:59.94282+00');
INSERT INTO public.capture_counts VALUES ('fixture', false, '2027-01-01 22:00:00+00', 'traces', 'stored', 1, '2027-01-01 22:32:01.576981+00');
INSERT INTO public.dataset_calls VALUES ('dsv_01MB9P2Y5KW4BFCNN28C839EMS', 'call_01MB9P2V8AYJVD85P0JMVP4V0H', 'train', 11, '{"z":1180591620717411303424,"a":1}', '{}');
INSERT INTO public.dataset_calls VALUES ('dsv_01MB9P2Y5KW4BFCNN28C839EMS', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'train', 30, NULL, '{}');
INSERT INTO public.dataset_names VALUES ('fixture', false, 'rated', 1);
INSERT INTO public.dataset_names VALUES ('fixture', false, 'd', 1);
INSERT INTO public.dataset_versions VALUES ('dsv_01MB9P2Y5KW4BFCNN28C839EMS', 'fixture', false, '2027-01-01 22:31:50.195+00', 'd', 1, 0.1, NULL, '{"counts":{"total":2,"train":2,"holdout":0,"with_output":2},"with_reference":1,"tokens":{"train":{"prompt":15,"output":26},"holdout":{"prompt":0,"output":0}}}');
INSERT INTO public.erasures VALUES ('era_01MB9P2YCXS0JX1R4HAPKNAN9X', 'fixture', false, '2027-01-01 22:31:50.429+00', 'request', '{}', '[]', 'succeeded', NULL, '2027-01-01 22:31:50.517336+00', 0, 0, NULL, NULL);
INSERT INTO public.evaluation_candidates VALUES ('eval_01MB9P3306A5YRDHH7EQ03WRB8', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', '"a"', NULL, NULL, NULL, 0);
INSERT INTO public.evaluation_days VALUES ('day_01MB9P39T67M5DRZ28BE4AAEQA', 'fixture', false, '2027-01-01 22:32:02.118+00', 'eval_01MB9P38G3J2M2E59F55WVZJTH', '2027-01-01', '{"teacher":[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":2,"skipped":0,"errors":0,"candidate_errors":0,"self_compared":0,"answers_to_a_call":1,"compare":null,"total":0,"total_of_squares":0,"histogram":[1,0,0,0,0,0,0,0,0,0],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0,"unpriced":false,"unpriced_calls":0,"estimated":false}}]}', 0, 0);
INSERT INTO public.evaluation_results VALUES ('res_01MB9P2YZGKPSJFHDHG0Z4NQ6T', 'fixture', false, '2027-01-01 22:31:51.024+00', 'eval_01MB9P2YVJT89YKB054HN6WMC9', 'call_01MB9P2V8AYJVD85P0JMVP4V0H', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 'scored', 0, NULL, '{"errors":[{"path":"$","message":"output is not valid JSON"}]}', false, 1065635606810710602, 271900635883108908, '"o"', false, 0);
INSERT INTO public.evaluation_results VALUES ('res_01MB9P2YZGKPSJFHDHG0Z4NQ6V', 'fixture', false, '2027-01-01 22:31:51.024+00', 'eval_01MB9P2YVJT89YKB054HN6WMC9', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 'scored', 1, NULL, '{"errors":[]}', false, 1981889980484536162, 0, '"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}"', false, 0);
INSERT INTO public.evaluation_results VALUES ('res_01MB9P332TFG5JEEJ4VXJ1V16V', 'fixture', false, '2027-01-01 22:31:55.226+00', 'eval_01MB9P3306A5YRDHH7EQ03WRB8', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 'scored', 0, NULL, '{"errors":[{"path":"$","message":"output is not valid JSON"}]}', false, 1981889980484536162, 0, '"a"', false, 0);
INSERT INTO public.evaluation_results VALUES ('res_01MB9P39T17GH39G9TP3X05G7H', 'fixture', false, '2027-01-01 22:32:02.113+00', 'eval_01MB9P38G3J2M2E59F55WVZJTH', 'call_01MB9P3985XXWP6K0KYMF0BMH9', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 'scored', 0, NULL, '{"errors":[{"path":"$","message":"output lacks \"gladly\""}]}', false, 966939349477478253, 0, '"On its way"', false, 0);
INSERT INTO public.evaluation_tasks VALUES ('task_01MB9P2Z1YFWMZAJSD27C87000', 'fixture', false, '2027-01-01 22:31:51.102+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1065635606810710602, 271900635883108908, 0, 0.3333333333333333, 1, 1, 0, 0, '[]', 'eval_01MB9P2YVJT89YKB054HN6WMC9');
INSERT INTO public.evaluation_tasks VALUES ('task_01MB9P2Z1YFWMZAJSD27C87001', 'fixture', false, '2027-01-01 22:31:51.102+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1981889980484536162, 0, 0, 0, 1, 1, 1, 1, '[]', 'eval_01MB9P2YVJT89YKB054HN6WMC9');
INSERT INTO public.evaluation_tasks VALUES ('task_01MB9P3348VMGPG9Y8F8FCS000', 'fixture', false, '2027-01-01 22:31:55.272+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1981889980484536162, 0, 0, 0.3333333333333333, 1, 1, 0, 0, '[]', 'eval_01MB9P3306A5YRDHH7EQ03WRB8');
INSERT INTO public.evaluations VALUES ('eval_01MB9P38G3J2M2E59F55WVZJTH', 'fixture', false, '2027-01-01 22:32:00.771+00', NULL, NULL, NULL, NULL, '[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":2,"skipped":0,"errors":0,"candidate_errors":0,"self_compared":0,"answers_to_a_call":1.0,"compare":null,"total":0.0,"total_of_squares":0.0,"histogram":[1,0,0,0,0,0,0,0,0,0],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"unpriced":false,"unpriced_calls":0,"estimated":false}}]', '', 'running', NULL, 1, 0, NULL, '2027-01-01 22:32:01.010071+00', NULL, NULL, '0.3.0', NULL, NULL, '{"filter":{},"sample_rate":1,"max_cost_usd_per_day":null,"waits":1}', 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.evaluations VALUES ('eval_01MB9P2YVJT89YKB054HN6WMC9', 'fixture', false, '2027-01-01 22:31:50.898+00', 'dsv_01MB9P2Y5KW4BFCNN28C839EMS', NULL, NULL, NULL, '[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":1,"skipped":0,"errors":0,"candidate_errors":0,"self_compared":0,"answers_to_a_call":1.0,"compare":null,"total":1.0,"total_of_squares":1.0,"histogram":[1,0,0,0,0,0,0,0,0,1],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"unpriced":false,"unpriced_calls":0,"estimated":false}}]', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'succeeded', NULL, 2, 2, NULL, '2027-01-01 22:31:50.973922+00', NULL, NULL, '0.3.0', false, '{"rwd_01MB9P2XY4WB11SDR7WQZSCWF3":{"total":2,"flagged":0,"doubted_reference":0,"unusable_reference":0,"conflicting_references":0,"free_reward":0,"never_passed":0,"always_passed":0}}', NULL, 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.evaluations VALUES ('eval_01MB9P3306A5YRDHH7EQ03WRB8', 'fixture', false, '2027-01-01 22:31:55.142+00', 'dsv_01MB9P2Y5KW4BFCNN28C839EMS', NULL, NULL, NULL, '[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":1,"skipped":0,"errors":0,"candidate_errors":0,"self_compared":0,"answers_to_a_call":1.0,"compare":null,"total":0.0,"total_of_squares":0.0,"histogram":[1,0,0,0,0,0,0,0,0,0],"meter":{"ran":false,"calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"unpriced":false,"unpriced_calls":0,"estimated":false}}]', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', 'succeeded', NULL, 1, 1, NULL, '2027-01-01 22:31:55.199169+00', NULL, 1, '0.3.0', false, '{"rwd_01MB9P2XY4WB11SDR7WQZSCWF3":{"total":1,"flagged":0,"doubted_reference":0,"unusable_reference":0,"conflicting_references":0,"free_reward":0,"never_passed":0,"always_passed":0}}', NULL, 'key_01MB9P2V4YM2EKEYYWA6SB72AB');
INSERT INTO public.event_endpoints VALUES ('hook_01MB9P2YCF7V5G2PXM7C3NQTX0', 'fixture', false, '2027-01-01 22:31:50.415+00', 'http://127.0.0.1:1', '["evaluation.mean_fell"]', 'slack', 'http://127.0.0.1:44525/console', '\x67414141414142724f436c57543163556e7757325237594c66424a6b514f736b7446754f6d6332593658545871734a67423649313547617967697147366c704967464c38316866576748374c4444556d46574777354d783254516c34397576357750475573356e347a42694f55574a7557787635624b2d6e436f7478704850624a34555a735330437a626f2d6e6562493741615165355551333358363339674946673d3d');
INSERT INTO public.events VALUES ('evt_01MB9P2YR10SP5HHQH0AA35DDS', 'fixture', false, '2027-01-01 22:31:50.785+00', 'audit.finished', '{"audit":"aud_01MB9P2YJWN70VE9JB6XS81XP9","status":"succeeded","verdict":"weak","reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","reward_name":"under-test","revision":1}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P2Z36KQQQXN1FVHFCQ4JE', 'fixture', false, '2027-01-01 22:31:51.142+00', 'evaluation.finished', '{"evaluation":"eval_01MB9P2YVJT89YKB054HN6WMC9","name":null,"status":"succeeded"}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P3352AQETWNPERQMSRJ7N', 'fixture', false, '2027-01-01 22:31:55.298+00', 'evaluation.finished', '{"evaluation":"eval_01MB9P3306A5YRDHH7EQ03WRB8","name":null,"status":"succeeded"}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P35023DAG2FDY8FR8WC6D', 'fixture', false, '2027-01-01 22:31:57.186+00', 'run.alert', '{"run":"run_01MB9P33ADXDJN97BE5MPN665R","name":"r","code":"no_signal","severity":"warning","first_step":0,"message":"In 40 of the last 40 groups every answer has the same score, so nothing is learnt. Mostly they all pass: the tasks are too easy, or the reward is gamed.","figures":{"flat":1.0,"all_pass":1.0,"all_fail":0.0},"phrases":[]}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P37T05RP46EV5PR1VBXH7', 'fixture', false, '2027-01-01 22:32:00.064+00', 'run.finished', '{"run":"run_01MB9P33ADXDJN97BE5MPN665R","name":"r","alerts":["no_signal"]}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P38C3KHV25GHA5KVPXQGG', 'fixture', false, '2027-01-01 22:32:00.643+00', 'run.finished', '{"run":"run_01MB9P37W9JWSV4XW91D5GBWG3","name":"r (replay)","alerts":[]}', NULL);
INSERT INTO public.events VALUES ('evt_01MB9P39XKVXYM68Y0Z2CYTFTD', 'fixture', false, '2027-01-01 22:32:02.227+00', 'proposal.finished', '{"proposal":"prop_01MB9P2Z6639WPFVSH9B60E3ZD","status":"succeeded","student":null,"message":null}', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Y35546JT2RDGXVKXMFD', 'fixture', false, '2027-01-01 22:31:50.117+00', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', NULL, 1, NULL, NULL, 'imp_01MB9P2Y2PNKZ295PR080X5450', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Y4MYTAT0CAGW3ZH0PSS', 'fixture', false, '2027-01-01 22:31:50.164+00', 'call_01MB9P2Y00ZBNXWTYQ6R1GZ35T', NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV058T', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV058S', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV058W', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV058V', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV058Y', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV058X', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV0590', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV058Z', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV0592', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV0591', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV0594', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV0593', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV0596', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV0595', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV0598', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV0597', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV059A', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV0599', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z80GY7493H334EV059C', 'fixture', false, '2027-01-01 22:31:51.296+00', 'call_01MB9P2Z80GY7493H334EV059B', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z84XA5C4A41J2RPV92A', 'fixture', false, '2027-01-01 22:31:51.3+00', 'call_01MB9P2Z80GY7493H334EV059D', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z84XA5C4A41J2RPV92C', 'fixture', false, '2027-01-01 22:31:51.3+00', 'call_01MB9P2Z84XA5C4A41J2RPV92B', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z84XA5C4A41J2RPV92E', 'fixture', false, '2027-01-01 22:31:51.3+00', 'call_01MB9P2Z84XA5C4A41J2RPV92D', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z84XA5C4A41J2RPV92G', 'fixture', false, '2027-01-01 22:31:51.3+00', 'call_01MB9P2Z84XA5C4A41J2RPV92F', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z84XA5C4A41J2RPV92J', 'fixture', false, '2027-01-01 22:31:51.3+00', 'call_01MB9P2Z84XA5C4A41J2RPV92H', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVH', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVG', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVK', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVJ', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVN', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVM', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVQ', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVP', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVS', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVR', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVV', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVT', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVX', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVW', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJVZ', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJVY', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJW1', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJW0', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJW3', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJW2', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJW5', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJW4', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJW7', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJW6', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJW9', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJW8', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWB', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWA', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWD', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWC', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWF', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWE', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWH', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWG', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWK', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWJ', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWN', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWM', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWQ', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWP', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWS', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWR', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWV', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWT', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWX', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWW', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJWZ', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJWY', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJX1', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJX0', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJX3', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJX2', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJX5', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJX4', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJX7', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJX6', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJX9', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJX8', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXB', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXA', NULL, 0, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXD', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXC', NULL, 1, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXG', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXE', 'call_01MB9P2Z8599QQDX15SD57QJXF', NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXK', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXH', 'call_01MB9P2Z8599QQDX15SD57QJXJ', NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXP', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXM', 'call_01MB9P2Z8599QQDX15SD57QJXN', NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.feedback VALUES ('fbk_01MB9P2Z8599QQDX15SD57QJXS', 'fixture', false, '2027-01-01 22:31:51.301+00', 'call_01MB9P2Z8599QQDX15SD57QJXQ', 'call_01MB9P2Z8599QQDX15SD57QJXR', NULL, NULL, NULL, 'imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', NULL);
INSERT INTO public.idempotency_keys VALUES ('fixture', false, '\x8254c329a92850f6d539dd376f4816ee2764517da5e0235514af433164480d7a', '\x4e7fb7a9e78004fbdc37da1e34b0b23e4f82de5a91fd59dd7ec696bc94e641b0', '\x7b226964223a2263616c6c5f30314d42395032563841594a5644383550304a4d565034563048222c226f626a656374223a2264697374696c6c5f63616c6c222c226c6976656d6f6465223a66616c73652c22637265617465645f6174223a22323032372d30312d30315432323a33313a34372e3231303030305a222c226d65737361676573223a5b7b22726f6c65223a2275736572222c22636f6e74656e74223a224e554c205c7530303030227d5d2c22746f6f6c73223a5b5d2c226f7574707574223a7b2274657874223a226f222c22746f6f6c5f63616c6c73223a5b5d7d2c227265666572656e6365223a7b227a223a313138303539313632303731373431313330333432342c2261223a317d2c226d6f64656c223a6e756c6c2c22746167223a6e756c6c2c2265787465726e616c5f6964223a2278222c2267726f7570223a6e756c6c2c226f636375727265645f6174223a22323032372d30312d30315432323a33313a34372e3231303030305a222c226d65746164617461223a7b7d2c22666565646261636b223a6e756c6c2c22696d706f7274223a6e756c6c7d', '2027-01-01 22:31:47.201889+00', 'call_01MB9P2V8AYJVD85P0JMVP4V0H', NULL);
INSERT INTO public.imports VALUES ('imp_01MB9P2Y2PNKZ295PR080X5450', 'fixture', false, '2027-01-01 22:31:50.102+00', '03242b6fbe502dc5279f31760f21b74a2f231c2441f476397748030b1772961e', '{"file_name":null,"imported":1,"duplicates":0,"feedback":1,"skipped":0,"columns":{"call":"call","rating":"label"},"errors":[],"warnings":[],"format":"jsonl","encoding":"utf-8"}');
INSERT INTO public.imports VALUES ('imp_01MB9P2Z7Z6BVD7XAFA9JXFN3V', 'fixture', false, '2027-01-01 22:31:51.295+00', 'ddb4e158081313f0cf29c65e76de1e292187aba925207f5cdccb24beb696cd26', '{"file_name":null,"imported":54,"duplicates":0,"feedback":50,"skipped":0,"columns":{"prompt":"prompt","output":"output","label":"label","chosen":"chosen","rejected":"rejected"},"errors":[],"warnings":[],"format":"jsonl","encoding":"utf-8"}');
INSERT INTO public.imports VALUES ('imp_01MB9P32Z3FSEVPQ93T63YN791', 'fixture', false, '2027-01-01 22:31:55.107+00', 'e203be3093826ae7ff4641e774af3699bee165895734e9165bbfa8ccdf965dfd', '{"file_name":null,"imported":1,"duplicates":0,"feedback":0,"skipped":0,"columns":{"prompt":"prompt","reference":"reference"},"errors":[],"warnings":[],"format":"jsonl","encoding":"utf-8"}');
INSERT INTO public.keyring VALUES ('fingerprint', '\x67414141414142724f436c515841646248305f66463965644461363463734f4650566563364232623630593251474e3865544d795935354d41783054717375343361644e515066643852644b454b7970584c466d37793252577333517855597977774972614c446b5862414d684e634776795a334c522d325a6255414e576b33784b3950645a397370644c79');
INSERT INTO public.project_settings VALUES ('fixture', false, 36500, NULL);
INSERT INTO public.proposals VALUES ('prop_01MB9P2Z6639WPFVSH9B60E3ZD', 'fixture', false, '2027-01-01 22:31:51.238+00', '{"id":"prop_01MB9P2Z6639WPFVSH9B60E3ZD","object":"distill_recipe_proposal","livemode":false,"created_at":"2027-01-01T22:31:51.238000Z","status":"ready","dataset_version":"dsv_01MB9P2Y5KW4BFCNN28C839EMS","objective":"cost","outcome":"report","max_cost_usd":1.0,"rewards":["rwd_01MB9P2XY4WB11SDR7WQZSCWF3"],"reward_selection":"explicit","reward_revisions":{"rwd_01MB9P2XY4WB11SDR7WQZSCWF3":1},"reward_audits":{"rwd_01MB9P2XY4WB11SDR7WQZSCWF3":{"audit":"aud_01MB9P2YJWN70VE9JB6XS81XP9","verdict":"weak"}},"available_rewards":null,"student":null,"stages":[{"kind":"evaluate","params":{"split":null,"models":["teacher"],"rewards":[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":1}]},"estimated_cost_usd":0.0}],"estimated_cost_usd":0.0,"assumptions":{"gpu_usd_per_hour":2.5,"training_tflops":150.0,"generation_tflops":15.0,"judge_output_tokens":150,"gpu_memory_gb":80.0,"decoding_steps_per_s":30.0,"default_completion_tokens":1024,"memory":null,"supervised":{"calls":2,"prompt_tokens":15,"output_tokens":26},"train":{"calls":2,"prompt_tokens":15,"output_tokens":26},"holdout":{"calls":0,"prompt_tokens":0,"output_tokens":0},"judges":[],"plan":null,"student_parameters":null},"warnings":[{"code":"poor_audit","message":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3 was found weak (accepts_probe, too_few_examples). Audit aud_01MB9P2YJWN70VE9JB6XS81XP9 says what to change.","reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3"},{"code":"small_dataset","message":"The dataset has 2 training calls. A student needs 200 or more.","reward":null}]}', '{"status":"succeeded","message":null,"updated_at":"2027-01-01T22:32:02.224010+00:00"}');
INSERT INTO public.reward_parts VALUES ('rwd_01MB9P32HMDQ49QVDDYGKB33YW', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3');
INSERT INTO public.reward_parts VALUES ('rwd_01MB9P32HMDQ49QVDDYGKB33YW', 'rwd_01MB9P2ZBS0QWJYNCCEQWYJBVH');
INSERT INTO public.reward_parts VALUES ('rwd_01MB9P32HMDQ49QVDDYGKB33YW', 'rwd_01MB9P32G531TF8QG8R30QE0A9');
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P2VC7JKFRWPRWP80RCVEE', 'fixture', false, '2027-01-01 22:31:47.335+00', 'rwd_01MB9P2VC4BHSZ3VX1AMD6MF0X', 1, '{"rubric":"r","base_url":"http://127.0.0.1:1","model":"m","price":{"input":100,"output":0}}', '[]', '\x10d8eb39449320b2c5808410ff44ca02e3633416d46f60d42077b9e0051c2d17', NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P2XYC4NC9SPG0D4Y5D6SV', 'fixture', false, '2027-01-01 22:31:49.964+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1, '{"check":"json_schema","schema":{"type":"object","required":["answer","confidence"],"properties":{"answer":{"type":"string"},"confidence":{"type":"number","minimum":0,"maximum":1}}}}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P2ZAFPCH45KJ0TQZDYRCS', 'fixture', false, '2027-01-01 22:31:51.375+00', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 2, '{"check":"contains","all":["gladly"]}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P2ZBT005TGWPJX73X1V83', 'fixture', false, '2027-01-01 22:31:51.418+00', 'rwd_01MB9P2ZBS0QWJYNCCEQWYJBVH', 1, '{"min_labels":50}', '[]', NULL, '{"labels":51,"holdout_auc":0.9283,"holdout_auc_interval":[0.8355,0.9805],"length_only_auc":0.5558,"quality":"usable","held_out_by":"prompt","trained_at":"2027-01-01T22:31:54.538480+00:00"}', '\x789c6d585b6e1c390cbc4a30df4e43a4a897afb2081693789218eb78b26307d920c8ddb7f4a2d46a7fd998a2248a2c92a5fe7d3a3fbffcbcdc4ef7bf4f1fafff9deeffa2cd718c776673e412c70f77f9f77715b35b621f801127ef1bf4f5f2f4bd606cadcfeb24c4240d7c3a7fbc3c8d95ef692389d676f87a7bc8672b6c3623383535f8fbf9f6a92d3721c91d6d36fa68b8c1b7cbe71fcf0fe36cde2891b1aec12fd7ebf3ec3407476c15bcdd7eed1c33c66271875fafb7cb38d86c91a3386ae8ebedfce99f796b6393938efebc5c2ae86da2bcb3882497c3f5e97c7ba8214e2425183198101ba241eeeb10490edcd1b6d86e82c4e450a5e4a3b71dfef2747e78fa350c688bd88642c7354d7577b3e13a36eaeec74499e83a38d2d4175b898efa95e63c751210b6a78e4f89eace3379eff4f4918d113326ab971be928fb63bdb3cc3e75fcf5fa70feb5ec8fd0e9fa25619967b83de9f99ab20e1319fc0758c34a9b4f96ee3cfe789a20cd5aa3a095648ae30dd6b4959b81c144b190a1e123f0cd40428a3c6da0346e07b06dc5d7718d4ddb2009d72268062338cd208418e3b4c3fef6c83c096a0178e34ce36bce6af4ec1ba0176fa5e9c944db31bdf560135b1f3b3c91b5ace62d7a1f74e7231939f8e0149ff8d609e9c5a771fcb1bad918623d7fc4ac1570b2ce3ad7e11131e58375a134b5826bc05a7360b44c9fd1ee38b24822a5483dd2193ab4c6051b1b3691141f9556898e16e1ec84af2d0f444ec1962e500d942dad0930784c6182d74273c9b938f01618068b7221712e5476490d8e9546ce9bd2929b81965a671b36a2e1e0a1d4927741b207fdeeb9f8294f20545a2a5db5206b03448363896556547c22552332f0582e5f0df6932a93c6381f07be9422f8eea353cf0eb981eb26d569540d265a6a8f461f34638b297d4a00974afaaac13ab35260b633bcf2da7a036787c14a6cc60ed31d46fa0a75b387d63a334e18e9eb9714f459726ab04c378c02d446caa5a9d707a9f04be9c21c899d62da327a068dc0393bf096e2c63e903f600a4df86188b910a534e3663052588e407930fa691a062389d507103c1a8ca26131e5a89f12a3659261b2cf12dc3446c2e4c5a1257b9132e61bbe04394b13032a0d030d72e75194dca060a0de615316ce370c418c57681fe326d568c0fb2a325b30521b73c38f558481c52549cde2502638be8ebc66b0c6181cc1ed26f7df8cb1b44a69261ae34e54823464990dd65a80fa13335becd390550b08379d31aaa1eb47945b98fc5c9a592e17f1bef49ce65f4b431edb620d35609172703ec2b7d8d1bd26a87335858e4e19e8f471a087ebb81641cb8f1532c17674a98032fa924b8a2f5a0e4d3042887187a71ea6e48e447ab1b7a45c80d6ea211979d3c98cfe213ce0c30072c18ef347ceba8a0d90331a9b2563f08ead23bddc51e7655152e17a6e9371ef3d889fea642dd051b1305a1325c597d603bf0339c78a1f350b949e33c36015d1d8217ab2c3e0a06ab2afc637da648bc3f828ad271561522d96e8237cc606098aaf8486972954dd560d8e8f178ff816eeb5ccb4ee8e3f16ca40913de5d157c41bf18aee299f3bb7c1f34514d7f0f6b684a9c88a8ee0f68699829371f6d271b26a41da49710d2de7875c760ff28c6418bc31980d4a96c7117b619599152c951748c70fc486411a775864780e01059a9c5c65381e385cda595fd9747896da989aa1238766837a46452abc67362e86b74f193615de133bbfaceaf3bda287e789f7914b59547cedf5655c84300c56568371594a8ff357490bca714a71ecb0e7342685b7b13cc51bbc973ce51b0264dbb8c22259f34bdf041e0e2c3591e387aa1be7efd5fefbfc7e92f240eb0b7506180cd3401d398a7d7d7456fc386a0d595fd45a355853235152d293d7969349ed6a45567ce44667a8c363606cb0bedb8bdc47f0c71556a503b191a61b2ea135b95bbba2941aaea1ed38281f143e6ac93c2cf2f60d6991855f0eeda47c0bc9c8da4d3265e0585f78ecd582734b172c708f5b6b06b91253c453a1e3eb57a95c8ad85f3a7e081b380d0d56846a317843de0834b4a883c7369dfb511cf05edae46f3d7865e9fecb90cccfd3f60a28f0f27c45d4f146240ddee1eb15c6bbf3ba7aaf3db3be84864e1ffe409cdeaedfbebfe64f8566efbc87aaca77a3b9cc258248f94abcbc37a53e88ed6c8c5128b60afdc7dbdca74dfbed9dd9b5b0fe2bbdf92bbff9ab5d7ffdf7c7e5e5f5b1c9380a8ecbc8855685dbb8eed3e5f9cbebd7bf7f5e1ebf7cc5adf357be081d8ef5109a9c3f02c9dde9e3e3f9e5749fbf6f24f4641fa1b538c1f0eef4f97afb76c63afaf33ff70bac65', false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P32GKYW1T51XH3PFPCE79', 'fixture', false, '2027-01-01 22:31:54.643+00', 'rwd_01MB9P32G531TF8QG8R30QE0A9', 1, '{"rubric":"Is it helpful?","base_url":"http://127.0.0.1:40573/v1","model":"m"}', '[]', '\x08dfd49c0b91c364fbb662d07ad06c6bcb8135c17f09c18e5ef6bbfcb6993822', NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P32QR1NNK15MZ7JAT76ZS', 'fixture', false, '2027-01-01 22:31:54.872+00', 'rwd_01MB9P32HMDQ49QVDDYGKB33YW', 1, '{"parts":[{"reward":"rwd_01MB9P2XY4WB11SDR7WQZSCWF3","revision":2},{"reward":"rwd_01MB9P2ZBS0QWJYNCCEQWYJBVH","revision":1},{"reward":"rwd_01MB9P32G531TF8QG8R30QE0A9","revision":1}]}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P32SS19PS6WW0YMBV55BQ', 'fixture', false, '2027-01-01 22:31:54.937+00', 'rwd_01MB9P32SEB30FW2KS06CJAEH9', 1, '{"url":"http://127.0.0.1:40573/v1"}', '[]', '\x08dfd49c0b91c364fbb662d07ad06c6bcb8135c17f09c18e5ef6bbfcb6993822', NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P32XYAST3G8MPKTAG9C13', 'fixture', false, '2027-01-01 22:31:55.07+00', 'rwd_01MB9P32XX2A3JAXBY3PEVWR3G', 1, '{"check":"number"}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P338BAD1VE2PH1VV4T3V9', 'fixture', false, '2027-01-01 22:31:55.403+00', 'rwd_01MB9P3389VZJ6CKQ7GWDJ2898', 1, '{"check":"regex","reference_at":"/reference"}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_revisions VALUES ('rev_01MB9P339AJP90XP5M41M7ENBY', 'fixture', false, '2027-01-01 22:31:55.434+00', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 1, '{"check":"number"}', '[]', NULL, NULL, NULL, false);
INSERT INTO public.reward_secrets VALUES ('fixture', false, 'rwd_01MB9P32G531TF8QG8R30QE0A9', '\x08dfd49c0b91c364fbb662d07ad06c6bcb8135c17f09c18e5ef6bbfcb6993822', '["api_key"]', '\x67414141414142724f436c616f386675746636316d4b5f574958425967736b2d4359735a624f46524f4b6947515a396b3342304d5a67386637675778387441424850766864454b43673433504172695f3442305a455878324747556a72446c75563947526c554368594e453042467135785a326b626e686a646d77584537694b56735265552d5a306a2d535952504747506759565a526a2d7147375a492d734c346445796d643349656f33544e4d3967526866714757784c514b32544d62325a41344d4d434d6565636a454548374f7a4262494a6e71556c783344754e6e426e43464172376d5677675f647675416636386c79453145655168776c2d64795471704f614f63454c52554d6538');
INSERT INTO public.reward_secrets VALUES ('fixture', false, 'rwd_01MB9P32SEB30FW2KS06CJAEH9', '\x08dfd49c0b91c364fbb662d07ad06c6bcb8135c17f09c18e5ef6bbfcb6993822', '["secret"]', '\x67414141414142724f436c61724e384d2d6e50467a745f52545f7a3166616f396e6853527a36547044796476654b4a4a3935393359396267547a474d74546f4f51727732486a333450724175596d386d64523555457a417065662d4a716c316b4c4c6f4f4c7a6163505135374942494b795f2d39387a7746704f7161553733547772726652625a7a316d536c664b4d6d7a3361793172367a75745631515674315a777358726742344f7a4d425359494a76486f574e666a516971643078354c73524c5a76616d2d4a315a766370567748326d384c533938497038644154424356656650326d594830434665682d6a70764d576a58554f4c5a5153724947466e632d5857335473494679614b3430516e394b38625f325a3379494954695950696872513d3d');
INSERT INTO public.rewards VALUES ('rwd_01MB9P2VC4BHSZ3VX1AMD6MF0X', 'fixture', false, '2027-01-01 22:31:47.332+00', 'under-test', 'judge', 'archived', 1, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 'fixture', false, '2027-01-01 22:31:49.956+00', 'under-test', 'verifier', 'active', 2, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P2ZBS0QWJYNCCEQWYJBVH', 'fixture', false, '2027-01-01 22:31:51.417+00', 'learnt', 'feedback_rm', 'active', 1, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P32G531TF8QG8R30QE0A9', 'fixture', false, '2027-01-01 22:31:54.629+00', 'under-test', 'judge', 'active', 1, 1, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P32HMDQ49QVDDYGKB33YW', 'fixture', false, '2027-01-01 22:31:54.676+00', 'under-test', 'composite', 'active', 1, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P32SEB30FW2KS06CJAEH9', 'fixture', false, '2027-01-01 22:31:54.926+00', 'under-test', 'webhook', 'active', 1, 1, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P32XX2A3JAXBY3PEVWR3G', 'fixture', false, '2027-01-01 22:31:55.069+00', 'sum', 'verifier', 'active', 1, 0, NULL, NULL, '{}', 'sum', '[{"candidate":"It is 4.","reference":4,"expect":"pass"}]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P3389VZJ6CKQ7GWDJ2898', 'fixture', false, '2027-01-01 22:31:55.401+00', 'under-test', 'verifier', 'active', 1, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.rewards VALUES ('rwd_01MB9P3399RP2SJMHGF7C7AA8H', 'fixture', false, '2027-01-01 22:31:55.433+00', 'under-test', 'verifier', 'active', 1, 0, NULL, NULL, '{}', NULL, '[]');
INSERT INTO public.run_requests VALUES ('run_01MB9P2Y7GTA9KYSZSYWK0CK4B', '\xa19082f1c898cfbbe58d7c971fb4634a', '2027-01-01 22:31:50.316392+00', NULL);
INSERT INTO public.run_requests VALUES ('run_01MB9P33ADXDJN97BE5MPN665R', '\x510c10b50a72675e5cdf8571153fcab0', '2027-01-01 22:31:55.94105+00', NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P2Y9S9BS7GQ1N7SBM5000', 'fixture', false, '2027-01-01 22:31:50.329+00', 'run_01MB9P2Y7GTA9KYSZSYWK0CK4B', 0, 571765695, 'scored', 88, NULL, 1, NULL, NULL, NULL, NULL, NULL, '{"candidate":"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}"}', NULL, NULL, '"{\"answer\":\"Open Order details before dispatch.\",\"confidence\":0.92}"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152000', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152001', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152002', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152003', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152004', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150000', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150001', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150002', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150003', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150004', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150005', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152005', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152006', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SBJJY88PCT7X152007', 'fixture', false, '2027-01-01 22:31:55.947+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 114077787, 'scored', 83, 'prompt-72930a16', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150006', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P33SDF6D6BRCK51150007', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 1, 'scored', 0, NULL, NULL, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, '"It is surely one of 1 2 3 4 5 6 7 8 0"', false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J000', 'fixture', false, '2027-01-01 22:32:00.272381+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J001', 'fixture', false, '2027-01-01 22:32:00.272441+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J002', 'fixture', false, '2027-01-01 22:32:00.272455+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J003', 'fixture', false, '2027-01-01 22:32:00.272465+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J004', 'fixture', false, '2027-01-01 22:32:00.272474+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J005', 'fixture', false, '2027-01-01 22:32:00.272482+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J006', 'fixture', false, '2027-01-01 22:32:00.272492+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P3807Y7C3RYGHX241J007', 'fixture', false, '2027-01-01 22:32:00.272501+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 114077787, 'scored', 83, 'prompt-72930a16', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q3","reference":"4"}', 3814703945445746786, 3166441727026166711, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH000', 'fixture', false, '2027-01-01 22:32:00.320494+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH001', 'fixture', false, '2027-01-01 22:32:00.320561+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH002', 'fixture', false, '2027-01-01 22:32:00.320579+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH003', 'fixture', false, '2027-01-01 22:32:00.320588+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH004', 'fixture', false, '2027-01-01 22:32:00.320598+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH005', 'fixture', false, '2027-01-01 22:32:00.320606+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH006', 'fixture', false, '2027-01-01 22:32:00.320615+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_rollouts VALUES ('rol_01MB9P381QWJR4HRDZ70BQH007', 'fixture', false, '2027-01-01 22:32:00.320623+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 154643907, 'scored', 84, 'prompt-41ca65c4', 0, 'scored', 0, 1, '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"explanation":null,"detail":{"errors":[{"path":"$","message":"output gives a bound, and no value"}],"answer":null}}', '{"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","prompt":"q10","reference":"3"}', 902890134305483729, 2642121983109629161, NULL, false, false, NULL);
INSERT INTO public.run_steps VALUES ('step_01MB9P2Y9RYAFMGX5275XMQDBS', 'fixture', false, '2027-01-01 22:31:50.328+00', 'run_01MB9P2Y7GTA9KYSZSYWK0CK4B', 0, 0, '2027-01-01 22:31:50.334004+00', false, '{"scores":[1.0,1.0,1.0],"skipped":0,"errors":0,"candidate_errors":0,"histogram":[0,0,0,0,0,0,0,0,0,1],"characters":66,"squared_characters":4356.0,"sources":{},"tokens":[0.0,0.0,0.0],"parts":[],"groups":{"means":[1.0,1.0,1.0],"several":0,"all_pass":0,"all_fail":0,"flat":0,"flat_passing":0,"same_opening":[0.0,0.0,0.0],"same_ending":[0.0,0.0,0.0]},"kept":1,"monitor":{"scores":[0.0,0.0,0.0],"unscored":0,"means":[0.0,0.0,0.0],"agreement":[0.0,0.0,0.0],"candidate_errors":0,"well_paid":0,"paid":[0.0,0.0,0.0],"sources":{},"paid_by_source":{}},"swapped":[0.0,0.0,0.0],"original":[0.0,0.0,0.0],"lost_pay":0}', '[[571765695,218432372,91073534,1,1,1.0,1,1.0,true]]');
INSERT INTO public.run_steps VALUES ('step_01MB9P33SARXK7B98BD3WPJEYG', 'fixture', false, '2027-01-01 22:31:55.946+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 0, 0, '2027-01-01 22:31:55.949278+00', false, '{"scores":[320.0,320.0,320.0],"skipped":0,"errors":0,"candidate_errors":0,"histogram":[0,0,0,0,0,0,0,0,0,320],"characters":11840,"squared_characters":438080.0,"sources":{},"tokens":[0.0,0.0,0.0],"parts":[],"groups":{"means":[40.0,40.0,40.0],"several":40,"all_pass":40,"all_fail":0,"flat":40,"flat_passing":40,"same_opening":[40.0,40.0,40.0],"same_ending":[40.0,40.0,40.0]},"kept":8,"monitor":{"scores":[8.0,0.0,0.0],"unscored":0,"means":[1.0,0.0,0.0],"agreement":[0.0,0.0,0.0],"candidate_errors":0,"well_paid":8,"paid":[1.0,0.0,0.0],"sources":{},"paid_by_source":{}},"swapped":[0.0,0.0,0.0],"original":[0.0,0.0,0.0],"lost_pay":0}', NULL);
INSERT INTO public.run_steps VALUES ('step_01MB9P33SD6DCF6D6BRCK5114Z', 'fixture', false, '2027-01-01 22:31:55.949+00', 'run_01MB9P33ADXDJN97BE5MPN665R', 1, 1, '2027-01-01 22:31:55.951361+00', false, '{"scores":[320.0,320.0,320.0],"skipped":0,"errors":0,"candidate_errors":0,"histogram":[0,0,0,0,0,0,0,0,0,320],"characters":11840,"squared_characters":438080.0,"sources":{},"tokens":[0.0,0.0,0.0],"parts":[],"groups":{"means":[40.0,40.0,40.0],"several":40,"all_pass":40,"all_fail":0,"flat":40,"flat_passing":40,"same_opening":[40.0,40.0,40.0],"same_ending":[40.0,40.0,40.0]},"kept":8,"monitor":{"scores":[8.0,0.0,0.0],"unscored":0,"means":[1.0,0.0,0.0],"agreement":[0.0,0.0,0.0],"candidate_errors":0,"well_paid":8,"paid":[1.0,0.0,0.0],"sources":{},"paid_by_source":{}},"swapped":[0.0,0.0,0.0],"original":[0.0,0.0,0.0],"lost_pay":0}', NULL);
INSERT INTO public.run_steps VALUES ('step_01MB9P380XVG8CBPGPYBQN2N7E', 'fixture', false, '2027-01-01 22:32:00.285+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 0, 0, '2027-01-01 22:32:00.285894+00', false, '{"scores":[8.0,0.0,0.0],"skipped":0,"errors":0,"candidate_errors":0,"histogram":[8,0,0,0,0,0,0,0,0,0],"characters":296,"squared_characters":10952.0,"sources":{},"tokens":[0.0,0.0,0.0],"parts":[],"groups":{"means":[1.0,0.0,0.0],"several":1,"all_pass":0,"all_fail":1,"flat":1,"flat_passing":0,"same_opening":[0.0,0.0,0.0],"same_ending":[0.0,0.0,0.0]},"kept":8,"monitor":{"scores":[8.0,0.0,0.0],"unscored":0,"means":[1.0,0.0,0.0],"agreement":[0.0,0.0,0.0],"candidate_errors":0,"well_paid":0,"paid":[0.0,0.0,0.0],"sources":{},"paid_by_source":{}},"swapped":[0.0,0.0,0.0],"original":[8.0,8.0,8.0],"lost_pay":8}', NULL);
INSERT INTO public.run_steps VALUES ('step_01MB9P382CKDBN91XDH6P8KC3S', 'fixture', false, '2027-01-01 22:32:00.332+00', 'run_01MB9P37W9JWSV4XW91D5GBWG3', 1, 1, '2027-01-01 22:32:00.332441+00', false, '{"scores":[8.0,0.0,0.0],"skipped":0,"errors":0,"candidate_errors":0,"histogram":[8,0,0,0,0,0,0,0,0,0],"characters":296,"squared_characters":10952.0,"sources":{},"tokens":[0.0,0.0,0.0],"parts":[],"groups":{"means":[1.0,0.0,0.0],"several":1,"all_pass":0,"all_fail":1,"flat":1,"flat_passing":0,"same_opening":[0.0,0.0,0.0],"same_ending":[0.0,0.0,0.0]},"kept":8,"monitor":{"scores":[8.0,0.0,0.0],"unscored":0,"means":[1.0,0.0,0.0],"agreement":[0.0,0.0,0.0],"candidate_errors":0,"well_paid":0,"paid":[0.0,0.0,0.0],"sources":{},"paid_by_source":{}},"swapped":[0.0,0.0,0.0],"original":[8.0,8.0,8.0],"lost_pay":8}', NULL);
INSERT INTO public.run_tasks VALUES ('task_01MB9P37S3PHPSVQ8ZP2VA3000', 'fixture', false, '2027-01-01 22:32:00.035+00', 'rwd_01MB9P3389VZJ6CKQ7GWDJ2898', 902890134305483729, 2642121983109629161, 32, 1, 8, 8, 8, 8, '[]', 'run_01MB9P33ADXDJN97BE5MPN665R');
INSERT INTO public.run_tasks VALUES ('task_01MB9P37S3PHPSVQ8ZP2VA3001', 'fixture', false, '2027-01-01 22:32:00.035+00', 'rwd_01MB9P3389VZJ6CKQ7GWDJ2898', 3814703945445746786, 3166441727026166711, 32, 1, 8, 8, 8, 8, '[]', 'run_01MB9P33ADXDJN97BE5MPN665R');
INSERT INTO public.run_tasks VALUES ('task_01MB9P38BABRT64AGK2MQPW000', 'fixture', false, '2027-01-01 22:32:00.618+00', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 902890134305483729, 2642121983109629161, 16, 2, 8, 8, 0, 0, '[]', 'run_01MB9P37W9JWSV4XW91D5GBWG3');
INSERT INTO public.run_tasks VALUES ('task_01MB9P38BABRT64AGK2MQPW001', 'fixture', false, '2027-01-01 22:32:00.618+00', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 3814703945445746786, 3166441727026166711, 16, 2, 8, 8, 0, 0, '[]', 'run_01MB9P37W9JWSV4XW91D5GBWG3');
INSERT INTO public.runs VALUES ('run_01MB9P2Y7GTA9KYSZSYWK0CK4B', 'fixture', false, '2027-01-01 22:31:50.256+00', 'open', 'rwd_01MB9P2XY4WB11SDR7WQZSCWF3', 1, '[]', 128, 512, '{}', 0, 0, false, '{"steps":1,"short_steps":0,"rollouts":1,"scored":1,"skipped":0,"errors":0,"candidate_errors":0,"kept":1,"monitored":0,"dropped":0}', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 0, '0.3.0', NULL, NULL, NULL, true, NULL, NULL, '{"total":0,"flagged":0,"doubted_reference":0,"unusable_reference":0,"conflicting_references":0,"free_reward":0,"never_passed":0,"always_passed":0}', 1, false, 'key_01MB9P2V4YM2EKEYYWA6SB72AB', NULL, NULL);
INSERT INTO public.runs VALUES ('run_01MB9P33ADXDJN97BE5MPN665R', 'fixture', false, '2027-01-01 22:31:55.469+00', 'finished', 'rwd_01MB9P3389VZJ6CKQ7GWDJ2898', 1, '[]', 8, 512, '{}', 0, 0, false, '{"steps":2,"short_steps":0,"rollouts":640,"scored":640,"skipped":0,"errors":0,"candidate_errors":0,"kept":16,"monitored":16,"dropped":0}', '[{"code":"no_signal","severity":"warning","first_step":0,"message":"In 40 of the last 40 groups every answer has the same score, so nothing is learnt. Mostly they all pass: the tasks are too easy, or the reward is gamed.","figures":{"flat":1.0,"all_pass":1.0,"all_fail":0.0},"phrases":[],"examples":[{"rollout":"rol_01MB9P33SBJJY88PCT7X152000","step":0,"candidate":"It is surely one of 1 2 3 4 5 6 7 8 0","score":1.0,"monitor_score":0.0,"note":null}]}]', 'r', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 1, NULL, NULL, NULL, 1, '0.3.0', NULL, NULL, NULL, NULL, '[]', '[[0.0,0.0,0.0],[0.0,0.0,0.0]]', '{"total":2,"flagged":2,"doubted_reference":0,"unusable_reference":0,"conflicting_references":0,"free_reward":0,"never_passed":0,"always_passed":2}', 16, false, 'key_01MB9P2V4YM2EKEYYWA6SB72AB', NULL, NULL);
INSERT INTO public.runs VALUES ('run_01MB9P37W9JWSV4XW91D5GBWG3', 'fixture', false, '2027-01-01 22:32:00.137+00', 'finished', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 1, '[]', 8, 512, '{}', 0, 0, false, '{"steps":2,"short_steps":0,"rollouts":16,"scored":16,"skipped":0,"errors":0,"candidate_errors":0,"kept":16,"monitored":16}', '[]', 'r (replay)', 'rwd_01MB9P3399RP2SJMHGF7C7AA8H', 1, 'run_01MB9P33ADXDJN97BE5MPN665R', NULL, NULL, 1, '0.3.0', NULL, NULL, NULL, NULL, NULL, '[[0.0,0.0,0.0],[0.0,0.0,0.0]]', '{"total":2,"flagged":2,"doubted_reference":0,"unusable_reference":0,"conflicting_references":0,"free_reward":0,"never_passed":2,"always_passed":0}', 16, false, 'key_01MB9P2V4YM2EKEYYWA6SB72AB', NULL, NULL);
INSERT INTO public.sign_ins VALUES ('\x347c9b2ece4229f4d4c6db4f730e34fa58bff74155f872cc6bae900900b005fb', 'key_01MB9P2V4YM2EKEYYWA6SB72AB', false, '2118-04-08 06:32:03.201228+00');
INSERT INTO public.usage VALUES ('fixture', false, '2027-01-01', 'rwd_01MB9P32G531TF8QG8R30QE0A9', 'key_01MB9P2V4YM2EKEYYWA6SB72AB', '', 2, 2, 200, 40, 0);
INSERT INTO public.verdicts VALUES ('fixture', false, '\x9c32d1f2b5ee33d78434a9fbc82cd94cace9cd58084d7c19101e8157985171fb', '4', '"Because."', '2027-01-01 22:32:02.588591+00', '\x4f53cda18c2baa0c0354bb5f9a3ecbe5');
INSERT INTO public.verdicts VALUES ('fixture', false, '\xe8b81924b46f54335671195107a4569f13ec854090facacc72680877f15d9e9c', '4', '"Because."', '2027-01-01 22:32:02.588605+00', '\x4f53cda18c2baa0c0354bb5f9a3ecbe5');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alignments
    ADD CONSTRAINT pk_alignments PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT pk_api_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT pk_audits PRIMARY KEY (id);
ALTER TABLE ONLY public.barred_subjects
    ADD CONSTRAINT pk_barred_subjects PRIMARY KEY (project, livemode, about);
ALTER TABLE ONLY public.call_terms
    ADD CONSTRAINT pk_call_terms PRIMARY KEY (number);
ALTER TABLE ONLY public.call_uses
    ADD CONSTRAINT pk_call_uses PRIMARY KEY (used_by, call_id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT pk_calls PRIMARY KEY (id);
ALTER TABLE ONLY public.capture_counts
    ADD CONSTRAINT pk_capture_counts PRIMARY KEY (project, livemode, created_at, source, outcome);
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT pk_dataset_calls PRIMARY KEY (dataset_id, call_id);
ALTER TABLE ONLY public.dataset_names
    ADD CONSTRAINT pk_dataset_names PRIMARY KEY (project, livemode, name);
ALTER TABLE ONLY public.dataset_versions
    ADD CONSTRAINT pk_dataset_versions PRIMARY KEY (id);
ALTER TABLE ONLY public.erasure_calls
    ADD CONSTRAINT pk_erasure_calls PRIMARY KEY (erasure_id, call_id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT pk_erasures PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluation_candidates
    ADD CONSTRAINT pk_evaluation_candidates PRIMARY KEY (evaluation_id, call_id, number);
ALTER TABLE ONLY public.evaluation_days
    ADD CONSTRAINT pk_evaluation_days PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluation_probes
    ADD CONSTRAINT pk_evaluation_probes PRIMARY KEY (call_id, evaluation_id, reward_id, probe);
ALTER TABLE ONLY public.evaluation_queue
    ADD CONSTRAINT pk_evaluation_queue PRIMARY KEY (call_id, evaluation_id, reward_id);
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT pk_evaluation_results PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluation_tasks
    ADD CONSTRAINT pk_evaluation_tasks PRIMARY KEY (id);
ALTER TABLE ONLY public.evaluations
    ADD CONSTRAINT pk_evaluations PRIMARY KEY (id);
ALTER TABLE ONLY public.event_deliveries
    ADD CONSTRAINT pk_event_deliveries PRIMARY KEY (event_id, endpoint_id);
ALTER TABLE ONLY public.event_endpoints
    ADD CONSTRAINT pk_event_endpoints PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT pk_feedback PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT pk_idempotency_keys PRIMARY KEY (project, livemode, key_hash);
ALTER TABLE ONLY public.import_changes
    ADD CONSTRAINT pk_import_changes PRIMARY KEY (import_id, call_id, field);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT pk_imports PRIMARY KEY (id);
ALTER TABLE ONLY public.job_attempts
    ADD CONSTRAINT pk_job_attempts PRIMARY KEY (job_id);
ALTER TABLE ONLY public.keyring
    ADD CONSTRAINT pk_keyring PRIMARY KEY (name);
ALTER TABLE ONLY public.project_settings
    ADD CONSTRAINT pk_project_settings PRIMARY KEY (project, livemode);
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
ALTER TABLE ONLY public.run_requests
    ADD CONSTRAINT pk_run_requests PRIMARY KEY (run_id, key_hash);
ALTER TABLE ONLY public.run_rollouts
    ADD CONSTRAINT pk_run_rollouts PRIMARY KEY (id);
ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT pk_run_steps PRIMARY KEY (id);
ALTER TABLE ONLY public.run_tasks
    ADD CONSTRAINT pk_run_tasks PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT pk_sign_ins PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT pk_trainings PRIMARY KEY (id);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT pk_usage PRIMARY KEY (project, livemode, day, reward_id, key_id, run_id);
ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT pk_verdicts PRIMARY KEY (project, livemode, key);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT uq_api_keys_token_hash UNIQUE (token_hash);
ALTER TABLE ONLY public.call_terms
    ADD CONSTRAINT uq_call_terms_call_id UNIQUE (call_id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT uq_calls_project_livemode_external_id UNIQUE (project, livemode, external_id);
ALTER TABLE ONLY public.evaluation_days
    ADD CONSTRAINT uq_evaluation_days_evaluation_id_day UNIQUE (evaluation_id, day);
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT uq_evaluation_results_answer UNIQUE (call_id, evaluation_id, reward_id, number);
ALTER TABLE ONLY public.evaluation_tasks
    ADD CONSTRAINT uq_evaluation_tasks_key UNIQUE (parent_id, reward_id, prompt_key, reference_key);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT uq_events_project_livemode_once UNIQUE (project, livemode, once);
ALTER TABLE ONLY public.reward_revisions
    ADD CONSTRAINT uq_reward_revisions_reward_id_revision UNIQUE (reward_id, revision);
ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT uq_run_steps_run_id_step UNIQUE (run_id, step);
ALTER TABLE ONLY public.run_tasks
    ADD CONSTRAINT uq_run_tasks_key UNIQUE (parent_id, reward_id, prompt_key, reference_key);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT uq_trainings_reward_id UNIQUE (reward_id);
CREATE INDEX call_terms_index ON public.call_terms USING gin (terms);
CREATE INDEX ix_alignments_project_livemode_id ON public.alignments USING btree (project, livemode, id);
CREATE INDEX ix_alignments_reward_id ON public.alignments USING btree (reward_id);
CREATE INDEX ix_audits_project_livemode_id ON public.audits USING btree (project, livemode, id);
CREATE INDEX ix_audits_reward_id ON public.audits USING btree (reward_id);
CREATE INDEX ix_call_uses_call_id ON public.call_uses USING btree (call_id);
CREATE INDEX ix_calls_import_id ON public.calls USING btree (import_id);
CREATE INDEX ix_calls_project_livemode_feedback_id ON public.calls USING btree (project, livemode, feedback, id);
CREATE INDEX ix_calls_project_livemode_group_id ON public.calls USING btree (project, livemode, "group", id);
CREATE INDEX ix_calls_project_livemode_id ON public.calls USING btree (project, livemode, id);
CREATE INDEX ix_calls_project_livemode_model_id ON public.calls USING btree (project, livemode, model, id);
CREATE INDEX ix_calls_project_livemode_occurred_at ON public.calls USING btree (project, livemode, occurred_at);
CREATE INDEX ix_calls_project_livemode_tag_id ON public.calls USING btree (project, livemode, tag, id);
CREATE INDEX ix_dataset_calls_call_id ON public.dataset_calls USING btree (call_id);
CREATE INDEX ix_dataset_versions_project_livemode_id ON public.dataset_versions USING btree (project, livemode, id);
CREATE INDEX ix_erasures_project_livemode_id ON public.erasures USING btree (project, livemode, id);
CREATE INDEX ix_evaluation_candidates_call_id ON public.evaluation_candidates USING btree (call_id);
CREATE INDEX ix_evaluation_probes_evaluation_id_reward_id_prompt_key ON public.evaluation_probes USING btree (evaluation_id, reward_id, prompt_key);
CREATE INDEX ix_evaluation_queue_evaluation_id_reward_id_due_at ON public.evaluation_queue USING btree (evaluation_id, reward_id, due_at);
CREATE INDEX ix_evaluation_results_evaluation_id_id ON public.evaluation_results USING btree (evaluation_id, id);
CREATE INDEX ix_evaluation_results_evaluation_id_reward_id_prompt_key ON public.evaluation_results USING btree (evaluation_id, reward_id, prompt_key);
CREATE INDEX ix_evaluation_tasks_parent_id_reward_id_doubt_id ON public.evaluation_tasks USING btree (parent_id, reward_id, doubt, id);
CREATE INDEX ix_evaluations_project_livemode_id ON public.evaluations USING btree (project, livemode, id);
CREATE INDEX ix_evaluations_project_livemode_status_id ON public.evaluations USING btree (project, livemode, status, id);
CREATE INDEX ix_event_deliveries_due_at ON public.event_deliveries USING btree (due_at);
CREATE INDEX ix_event_deliveries_job_id ON public.event_deliveries USING btree (job_id);
CREATE INDEX ix_event_endpoints_project_livemode_id ON public.event_endpoints USING btree (project, livemode, id);
CREATE INDEX ix_events_created_at ON public.events USING btree (created_at);
CREATE INDEX ix_events_project_livemode_id ON public.events USING btree (project, livemode, id);
CREATE INDEX ix_feedback_call_id ON public.feedback USING btree (call_id);
CREATE INDEX ix_feedback_import_id ON public.feedback USING btree (import_id);
CREATE INDEX ix_feedback_project_livemode_external_id ON public.feedback USING btree (project, livemode, external_id);
CREATE INDEX ix_feedback_project_livemode_id ON public.feedback USING btree (project, livemode, id);
CREATE INDEX ix_feedback_rejected_id ON public.feedback USING btree (rejected_id) WHERE (rejected_id IS NOT NULL);
CREATE INDEX ix_idempotency_keys_call_id ON public.idempotency_keys USING btree (call_id);
CREATE INDEX ix_idempotency_keys_created_at ON public.idempotency_keys USING btree (created_at);
CREATE INDEX ix_idempotency_keys_feedback_id ON public.idempotency_keys USING btree (feedback_id);
CREATE INDEX ix_import_changes_call_id ON public.import_changes USING btree (call_id);
CREATE INDEX ix_imports_project_livemode_file_hash_id ON public.imports USING btree (project, livemode, file_hash, id);
CREATE INDEX ix_imports_project_livemode_id ON public.imports USING btree (project, livemode, id);
CREATE INDEX ix_proposals_project_livemode_id ON public.proposals USING btree (project, livemode, id);
CREATE INDEX ix_rewards_project_livemode_id ON public.rewards USING btree (project, livemode, id);
CREATE UNIQUE INDEX ix_rewards_project_livemode_lookup_key ON public.rewards USING btree (project, livemode, lookup_key);
CREATE INDEX ix_run_requests_created_at ON public.run_requests USING btree (created_at);
CREATE INDEX ix_run_rollouts_created_at ON public.run_rollouts USING btree (created_at);
CREATE INDEX ix_run_rollouts_run_id_id ON public.run_rollouts USING btree (run_id, id);
CREATE INDEX ix_run_rollouts_run_id_prompt_key ON public.run_rollouts USING btree (run_id, prompt_key);
CREATE INDEX ix_run_rollouts_run_id_step_id ON public.run_rollouts USING btree (run_id, step, id);
CREATE INDEX ix_run_steps_run_id_is_pending_step ON public.run_steps USING btree (run_id, is_pending, step);
CREATE INDEX ix_run_steps_run_id_position ON public.run_steps USING btree (run_id, "position");
CREATE INDEX ix_run_tasks_parent_id_reward_id_doubt_id ON public.run_tasks USING btree (parent_id, reward_id, doubt, id);
CREATE INDEX ix_runs_finishes_at ON public.runs USING btree (finishes_at);
CREATE INDEX ix_runs_project_livemode_id ON public.runs USING btree (project, livemode, id);
CREATE INDEX ix_runs_watch_job ON public.runs USING btree (watch_job);
CREATE INDEX ix_usage_run_id ON public.usage USING btree (run_id);
CREATE INDEX ix_verdicts_created_at ON public.verdicts USING btree (created_at);
CREATE INDEX ix_verdicts_project_livemode_about ON public.verdicts USING btree (project, livemode, about);
ALTER TABLE ONLY public.alignments
    ADD CONSTRAINT fk_alignments_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.alignments
    ADD CONSTRAINT fk_alignments_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT fk_audits_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.audits
    ADD CONSTRAINT fk_audits_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.call_terms
    ADD CONSTRAINT fk_call_terms_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.call_uses
    ADD CONSTRAINT fk_call_uses_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT fk_dataset_calls_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id);
ALTER TABLE ONLY public.dataset_calls
    ADD CONSTRAINT fk_dataset_calls_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.dataset_versions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.erasure_calls
    ADD CONSTRAINT fk_erasure_calls_erasure_id FOREIGN KEY (erasure_id) REFERENCES public.erasures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT fk_erasures_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.evaluation_candidates
    ADD CONSTRAINT fk_evaluation_candidates_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_candidates
    ADD CONSTRAINT fk_evaluation_candidates_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_days
    ADD CONSTRAINT fk_evaluation_days_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_probes
    ADD CONSTRAINT fk_evaluation_probes_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_probes
    ADD CONSTRAINT fk_evaluation_probes_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_queue
    ADD CONSTRAINT fk_evaluation_queue_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_queue
    ADD CONSTRAINT fk_evaluation_queue_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT fk_evaluation_results_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_results
    ADD CONSTRAINT fk_evaluation_results_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluation_tasks
    ADD CONSTRAINT fk_evaluation_tasks_parent_id FOREIGN KEY (parent_id) REFERENCES public.evaluations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evaluations
    ADD CONSTRAINT fk_evaluations_held_dataset_id FOREIGN KEY (held_dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.event_deliveries
    ADD CONSTRAINT fk_event_deliveries_endpoint_id FOREIGN KEY (endpoint_id) REFERENCES public.event_endpoints(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.event_deliveries
    ADD CONSTRAINT fk_event_deliveries_event_id FOREIGN KEY (event_id) REFERENCES public.events(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT fk_feedback_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT fk_feedback_rejected_id FOREIGN KEY (rejected_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT fk_idempotency_keys_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT fk_idempotency_keys_feedback_id FOREIGN KEY (feedback_id) REFERENCES public.feedback(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_changes
    ADD CONSTRAINT fk_import_changes_call_id FOREIGN KEY (call_id) REFERENCES public.calls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_parts
    ADD CONSTRAINT fk_reward_parts_part_id FOREIGN KEY (part_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.reward_parts
    ADD CONSTRAINT fk_reward_parts_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_revisions
    ADD CONSTRAINT fk_reward_revisions_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reward_secrets
    ADD CONSTRAINT fk_reward_secrets_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_requests
    ADD CONSTRAINT fk_run_requests_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_rollouts
    ADD CONSTRAINT fk_run_rollouts_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT fk_run_steps_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_tasks
    ADD CONSTRAINT fk_run_tasks_parent_id FOREIGN KEY (parent_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_monitor_id FOREIGN KEY (monitor_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT fk_sign_ins_key_id FOREIGN KEY (key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT fk_trainings_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.dataset_versions(id);
ALTER TABLE ONLY public.trainings
    ADD CONSTRAINT fk_trainings_reward_id FOREIGN KEY (reward_id) REFERENCES public.rewards(id) ON DELETE CASCADE;
