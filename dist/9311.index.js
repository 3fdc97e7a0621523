var S_=Object.defineProperty;var r=($,S)=>S_($,"name",{value:S,configurable:!0});const N_=9311,j_=[9311],C_={46535:(($,S,i)=>{i.d(S,{aX:r(()=>b,"aX"),bp:r(()=>u,"bp"),bz:r(()=>f,"bz"),oR:r(()=>E,"oR")});var O=i(70933),y=i(60523);const T={basename:r(m=>m.slice(m.lastIndexOf("/")+1),"basename"),schemeless:r(m=>m.replace(/^https:\/\//,""),"schemeless")},N=/\{([^{}]+)\}/g,v=/(\[[^\]]+\]|\{[^}]+\})/,P=["$account","$partition","$region","$domain"];function E(m){const c=m.replace(N,"\0");if(/[{}]/.test(c))return"has a brace with no partner, or with nothing inside";if(/[[\]]/.test(c.replace(/\[[^[\]\0]*\0[^[\]]*\]/g,"")))return"may use square brackets only around a part with an argument, as in {name}[/{alias}]";if(c===m)return"must have an argument in braces, such as {name}";if(c.includes("$\0"))return"takes an argument as {name}, with no $ before it";for(const[n,d=""]of m.matchAll(N)){const I=r(F=>W(F)||/^(?:[A-Za-z_][\w-]*$|=)/.test(F),"isSource"),{sources:h,filter:D}=z(d);if(!h.every(I)||d.split(":").length>(D?2:1))return`has ${n}; braces must hold the name of a top-level argument`}}r(E,"mistakeIn");function b(m){const c=[...m.matchAll(N)].flatMap(([,n=""])=>z(n).sources);return[...new Set(c.filter(n=>/^\w/.test(n)))]}r(b,"argumentsOf");function u(m,c,n){const I=[...m.matchAll(N)].map(([,D=""])=>z(D)).find(({sources:D})=>D.includes(c))?.filter,h=k(n,c);return h===void 0?void 0:I?.(h)??h}r(u,"argumentIn");function f(m,c){const n=m.split(v).map(d=>w(d,c));if(n.every(d=>d!==void 0))return{pieces:n.flatMap(({pieces:d})=>d),isProvisional:n.some(({isProvisional:d})=>d)}}r(f,"draftOf");function w(m,c){if(m.startsWith("{"))return A(m.slice(1,-1),c);if(!m.startsWith("["))return L(m);const n=r(d=>k(c.values,d)!==void 0||(0,y.So)(c.unknown,[d]),"isWanted");return b(m).some(n)?f(m.slice(1,-1),c):L("")}r(w,"draftOfPart");function A(m,c){const{sources:n,filter:d}=z(m);let I=!1;for(const h of n){if(W(h))return{pieces:[{fact:h}],isProvisional:I};if(h.startsWith("="))return{pieces:[h.slice(1)],isProvisional:I};const D=k(c.values,h);if(D!==void 0)return I?void 0:L(d?.(D)??D);I||=(0,y.So)(c.unknown,[h])}}r(A,"draftOfSlot");function z(m){const[c="",n=""]=m.split(":");return{sources:c.split("|"),filter:Object.hasOwn(T,n)?T[n]:void 0}}r(z,"parse");function k(m,c){const n=(0,O.fK)(m,c);return typeof n=="number"||typeof n=="boolean"?String(n):typeof n=="string"&&n!==""?n:void 0}r(k,"textOf");const L=r(m=>({pieces:[m],isProvisional:!1}),"certain"),W=r(m=>P.some(c=>c===m),"isFact")}),26816:(($,S,i)=>{i.d(S,{B:r(()=>O,"B")});const O=1}),7411:(($,S,i)=>{i.d(S,{BO:r(()=>u,"BO"),Uy:r(()=>f,"Uy"),xe:r(()=>b,"xe")});var O=i(73024),y=i.n(O),T=i(76760),N=i.n(T),v=i(70933),P=i(26816),E=i(44900);function b(w){return N().join(w,"ledger.jsonl")}r(b,"ledgerFileIn");function u(w,A,z){let k=!0;const L=r((W,m)=>{if(!k)return;const c=W.map(n=>`${(0,v.sd)((0,E.g)(n,z))}
`);try{(0,O.writeFileSync)(A,c.join(""),{mode:384,flag:m})}catch{k=!1}},"write");L(w.events,"w"),w.follow(W=>L([W],"a"))}r(u,"keepInFile");function f(w){const A=(0,O.readFileSync)(w,"utf8").split(`
`).slice(0,-1).map(v.qF);if((0,v.fK)(A,0,"version")!==P.B)throw new Error(`${w} is not a ledger of version ${P.B}.`);return A}r(f,"readLedgerFile")}),44900:(($,S,i)=>{i.d(S,{g:r(()=>N,"g"),h:r(()=>v,"h")});var O=i(70933);const y=new Set(["address","resourceType","class","rule","phase","location","status","recovery","kind","level","language","found","response","type","action","next","stack","addresses","topic"]),T=new Set(["run-started","engine-found","providers-found","plan-cut-short","operation-begun","operation-ended","action-begun","action-ended","output-found","object-seen","deletion-awaited","import-planned","process-started","suite-started","command-started","contract-made","lock-left","state-unsaved","stage-planned","plans-filed","workspace-used"]);function N(u,f){return u.type==="plan-adopted"?{...u,plan:E(u.plan,f)}:u.type==="stack-reported"?{...u,stack:P(u.stack,f)}:u.type==="warning-relayed"?{...u,warning:b(u.warning,f)}:u.type==="failure-relayed"?{...u,entry:b(u.entry,f)}:u.type==="warnings-given"?{...u,warnings:u.warnings.map(w=>b(w,f))}:u.type==="conflict-predicted"?{...u,prediction:b(u.prediction,f)}:u.type==="run-ended"&&u.stop?{...u,stop:{...u.stop,message:f.redact(u.stop.message,u.address)}}:T.has(u.type)?u:b(u,f)}r(N,"redactEvent");function v(u,f){const{stop:w,plan:A,failures:z,predictions:k,notices:L,inFlight:W}=u,m=r(n=>n.map(d=>b(d,f)),"each"),{address:c}=z.find(({status:n})=>n==="stopped")??{};return{...u,stop:w&&{...w,message:f.redact(w.message,c)},plan:A&&E(A,f),stacks:u.stacks.map(n=>P(n,f)),failures:m(z),predictions:m(k),warnings:m(u.warnings),notices:m(L),inFlight:m(W)}}r(v,"redactRecord");function P(u,f){const{stop:w,plan:A,warnings:z}=u;return{...u,...z&&{warnings:z.map(k=>b(k,f))},stop:w&&{...w,message:f.redact(w.message)},plan:A&&E(A,f)}}r(P,"redactStack");function E(u,f){const w=u.drift?.map(A=>b(A,f));return{...u,diff:u.diff&&f.redact(u.diff),...w&&{drift:w}}}r(E,"redactPlan");function b(u,f){const{address:w,...A}=u,z=(0,O.to)(u,k=>f.redact(k,w),y);for(const k of["nextStep","lastingFix","caution"]){const[L,W]=[A[k],z[k]];for(const[m,c]of[[L,W],[L?.alternative,W?.alternative]])m?.snippet&&c?.snippet&&w&&(c.snippet.code=f.redactSnippet(m.snippet,w))}return z}r(b,"redactPart")}),97004:(($,S,i)=>{i.d(S,{R:r(()=>w,"R"),n:r(()=>b,"n")});var O=i(41530),y=i(44673),T=i(45085),N=i(56411),v=i(13091),P=i(25776);const E=5;function b(c){return[...f(c),...u(c)]}r(b,"warningsOf");function u(c){const n=[...c.flatMap(I=>I.type==="warning-relayed"?I.warning:[]),...(0,P.JA)(c).flatMap(({name:I,warnings:h=[]})=>h.map(D=>I==="."?D:{...D,stack:I}))];return(0,v.c)(n,({summary:I,detail:h})=>JSON.stringify([I,h])).flatMap(I=>{const[h,...D]=(0,O.h)(I,({stack:B,addresses:V})=>JSON.stringify([B,V]));if(!h||D.length===0)return h??[];const F=[h,...D],Y=F.flatMap(({stack:B,addresses:V})=>V.map(ee=>B===void 0?ee:`${B}:${ee}`));return{...(0,N.c)(h,["stack"]),addresses:Y,count:(0,T.x)(F,({count:B})=>B)}})}r(u,"relayedWarnings");function f(c){const n=c.filter(d=>d.type==="warnings-given");return w(n.reduce(A,[]))}r(f,"ownWarnings");function w(c){return(0,v.c)(c,z).flatMap(n=>{const d=(0,v.c)(n,k);return((n[0].topic==="targets"||d.length>E)&&n[0].topic!=="assertion"?[n]:d).map(W)})}r(w,"foldWarnings");function A(c,{warnings:n,settlesChecks:d}){const I=new Set(n.map(z)),h=r(D=>D.topic==="assertion"&&(d||I.has(z(D)))||D.topic==="check-data"&&d,"isOutdated");return[...c.filter(D=>!h(D)),...n]}r(A,"withLatest");function z(c){return c.topic==="targets"?c.topic:`${c.topic==="assertion"?L(c):""}
${c.summary}`}r(z,"subjectOf");function k({detail:c,address:n}){return(n?c.replaceAll(n,""):c).replace(/\s+/g," ").trim()}r(k,"wordingOf");function L({location:c}){return c?`${c.file}:${c.line}`:""}r(L,"placeOf");function W(c){const[{summary:n,detail:d,location:I,topic:h}]=c,D=(0,v.c)(c,L).map(m),F=c.filter(B=>!B.location&&!B.address&&B.topic!=="targets"),Y=Math.max(0,(0,y.s)(F.map(k)).length-1);return{summary:n,detail:d,location:I,addresses:(0,y.s)(D.flat()),count:D.reduce((B,{length:V})=>B+Math.max(1,V),Y),isFailedCheck:h==="assertion"}}r(W,"folded");function m(c){const n=(0,y.s)(c.flatMap(({address:h})=>h??[])),d=r(h=>h.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g,""),"blockOf"),I=new Set(n.filter(h=>h!==d(h)).map(d));return n.filter(h=>!I.has(h))}r(m,"instancesIn")}),69311:(($,S,i)=>{i.d(S,{runRecorded:r(()=>k_,"runRecorded")});var O=i(73024),y=i(70933),T=i(60523),N=i(46535),v=i(82977);function P({types:a,...e}){return typeof a=="string"?(a.match(/\S+/g)??[]).map(_=>[_,e]):Object.entries(a).map(([_,t])=>[_,{...e,...typeof t=="string"?{importId:t}:t}])}r(P,"recordsIn");const E=r((a,e)=>`arn:{$partition}:${a}:{$region}:{$account}:${e}`,"arn"),b=r(a=>`arn:{$partition}:iam::{$account}:${a}`,"iamArn"),u=[{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:{aws_accessanalyzer_analyzer:"{analyzer_name}",aws_accessanalyzer_archive_rule:"{analyzer_name}/{rule_name}",aws_api_gateway_method:"{rest_api_id}/{resource_id}/{http_method}",aws_api_gateway_method_response:"{rest_api_id}/{resource_id}/{http_method}/{status_code}",aws_api_gateway_model:"{rest_api_id}/{name}",aws_api_gateway_usage_plan_key:"{usage_plan_id}/{key_id}",aws_apigatewayv2_stage:"{api_id}/{name}",aws_appflow_connector_profile:"{name}",aws_appintegrations_event_integration:"{name}",aws_appmesh_mesh:"{name}",aws_appstream_stack:"{name}",aws_backup_vault:"{name}",aws_cloudtrail:{importId:E("cloudtrail","trail/{name}"),lateSteps:[{argument:"event_selector",does:"set its selectors"},{argument:"advanced_event_selector",does:"set its selectors"},{argument:"insight_selector",does:"set its selectors"}]},aws_cloudwatch_event_api_destination:"{name}",aws_cloudwatch_event_archive:"{name}",aws_cloudwatch_event_bus:"{name}",aws_cloudwatch_log_group:{namedBy:["name"],importId:"{name}"},aws_cloudwatch_log_stream:"{log_group_name}:{name}",aws_codeartifact_domain:E("codeartifact","domain/{domain}"),aws_codeartifact_repository:"arn:{$partition}:codeartifact:{$region}:{domain_owner|$account}:repository/{domain}/{repository}",aws_codebuild_project:E("codebuild","project/{name}"),aws_codebuild_report_group:E("codebuild","report-group/{name}"),aws_codecommit_approval_rule_template:"{name}",aws_codecommit_repository:{importId:"{repository_name}",lateSteps:[{argument:"default_branch",does:"set its default branch"}]},aws_codedeploy_app:"{name}",aws_codedeploy_deployment_config:"{deployment_config_name}",aws_codepipeline:"{name}",aws_cognito_identity_provider:"{user_pool_id}:{provider_name}",aws_cognito_user_group:"{user_pool_id}/{name}",aws_cur_report_definition:"{report_name}",aws_dax_subnet_group:"{name}",aws_db_option_group:{namedBy:["name"],importId:"{name}"},aws_db_parameter_group:{namedBy:["name"],importId:"{name}"},aws_db_subnet_group:{namedBy:["name"],importId:"{name}"},aws_dms_certificate:"{certificate_id}",aws_dms_replication_subnet_group:"{replication_subnet_group_id}",aws_docdb_cluster_parameter_group:{namedBy:["name"],importId:"{name}"},aws_docdb_subnet_group:{namedBy:["name"],importId:"{name}"},aws_ecr_pull_through_cache_rule:"{ecr_repository_prefix}",aws_ecr_repository:"{name}",aws_ecrpublic_repository:"{repository_name}",aws_eks_access_entry:"{cluster_name}:{principal_arn}",aws_elasticache_parameter_group:"{name}",aws_elasticache_subnet_group:"{name}",aws_glue_catalog_database:"{catalog_id|$account}:{name}",aws_glue_classifier:"{name}",aws_glue_connection:"{catalog_id|$account}:{name}",aws_glue_crawler:"{name}",aws_glue_data_quality_ruleset:"{name}",aws_glue_job:"{name}",aws_glue_registry:E("glue","registry/{registry_name}"),aws_glue_security_configuration:"{name}",aws_glue_workflow:"{name}",aws_iam_group:"{name}",aws_iam_instance_profile:{namedBy:["name"],importId:"{name}"},aws_iam_openid_connect_provider:b("oidc-provider/{url:schemeless}"),aws_iam_policy:{namedBy:["name"],importId:b("policy{path}{name}")},aws_iam_role:{namedBy:["name"],importId:"{name}"},aws_iam_saml_provider:b("saml-provider/{name}"),aws_iam_server_certificate:{namedBy:["name"],importId:"{name}"},aws_iam_user:"{name}",aws_iot_authorizer:"{name}",aws_iot_policy:"{name}",aws_iot_provisioning_template:"{name}",aws_iot_role_alias:"{alias}",aws_iot_thing:"{name}",aws_iot_thing_group:"{name}",aws_iot_topic_rule:"{name}",aws_key_pair:{namedBy:["key_name"],importId:"{key_name}"},aws_keyspaces_keyspace:"{name}",aws_kms_alias:{namedBy:["name"],importId:"{name}"},aws_lambda_alias:"{function_name}/{name}",aws_lambda_function_url:{importId:"{function_name}[/{qualifier}]",lateSteps:[{argument:"authorization_type",startsWith:"NONE",does:"let anyone invoke it"}]},aws_lambda_permission:{namedBy:["statement_id"],importId:"{function_name}[:{qualifier}]/{statement_id}"},aws_launch_configuration:{namedBy:["name"],importId:"{name}"},aws_media_convert_queue:"{name}",aws_memorydb_parameter_group:{namedBy:["name"],importId:"{name}"},aws_memorydb_subnet_group:{namedBy:["name"],importId:"{name}"},aws_neptune_cluster_parameter_group:{namedBy:["name"],importId:"{name}"},aws_neptune_parameter_group:{namedBy:["name"],importId:"{name}"},aws_neptune_subnet_group:{namedBy:["name"],importId:"{name}"},aws_opensearchserverless_access_policy:"{name}/{type}",aws_opensearchserverless_lifecycle_policy:"{name}/{type}",aws_opensearchserverless_security_config:"{type}/{$account}/{name}",aws_opensearchserverless_security_policy:"{name}/{type}",aws_organizations_policy_attachment:"{target_id}:{policy_id}",aws_rds_cluster_parameter_group:{namedBy:["name"],importId:"{name}"},aws_redshift_parameter_group:"{name}",aws_redshift_scheduled_action:"{name}",aws_redshift_snapshot_copy_grant:"{snapshot_copy_grant_name}",aws_redshift_subnet_group:"{name}",aws_rum_app_monitor:"{name}",aws_s3_bucket:{namedBy:["bucket"],importId:"{bucket}"},aws_s3_directory_bucket:"{bucket}",aws_sagemaker_app_image_config:"{app_image_config_name}",aws_sagemaker_device_fleet:"{device_fleet_name}",aws_sagemaker_human_task_ui:"{human_task_ui_name}",aws_sagemaker_pipeline:"{pipeline_name}",aws_sagemaker_studio_lifecycle_config:"{studio_lifecycle_config_name}",aws_sagemaker_workteam:"{workteam_name}",aws_scheduler_schedule:{namedBy:["name"],importId:"{group_name|=default}/{name}"},aws_schemas_registry:"{name}",aws_ses_receipt_filter:"{name}",aws_ses_receipt_rule:"{rule_set_name}:{name}",aws_ses_receipt_rule_set:"{rule_set_name}",aws_ses_template:"{name}",aws_sesv2_configuration_set:"{configuration_set_name}",aws_sesv2_configuration_set_event_destination:"{configuration_set_name}|{event_destination_name}",aws_sesv2_contact_list:"{contact_list_name}",aws_sesv2_dedicated_ip_pool:"{pool_name}",aws_sesv2_email_identity_policy:"{email_identity}|{policy_name}",aws_shield_protection_group:"{protection_group_id}",aws_ssm_parameter:{isPutWith:"overwrite",importId:"{name}"},aws_ssm_patch_group:"{patch_group},{baseline_id}",aws_ssm_resource_data_sync:"{name}",aws_swf_domain:{namedBy:["name"],importId:"{name}"},aws_synthetics_group:"{name}",aws_timestreamwrite_database:"{database_name}",aws_timestreamwrite_table:"{table_name}:{database_name}",aws_transfer_user:"{server_id}/{user_name}"}},{naming:"unique",isWhole:!0,types:{aws_api_gateway_domain_name:"{domain_name}",aws_api_gateway_stage:"{rest_api_id}/{stage_name}",aws_apigatewayv2_domain_name:"{domain_name}",aws_appflow_flow:"{name}",aws_cloudformation_stack:"{name}",aws_cloudfront_function:{importId:"{name}",lateSteps:[{argument:"publish",does:"publish it"}]},aws_cloudfront_key_value_store:"{name}",aws_cloudwatch_event_connection:"{name}",aws_cloudwatch_event_endpoint:"{name}",aws_codedeploy_deployment_group:"{app_name}:{deployment_group_name}",aws_cognito_user:{importId:"{user_pool_id}/{username}",lateSteps:[{argument:"password",does:"set its password"}]},aws_dax_cluster:"{cluster_name}",aws_db_event_subscription:{namedBy:["name"],importId:"{name}"},aws_db_instance_role_association:"{db_instance_identifier},{role_arn}",aws_db_proxy:"{name}",aws_db_proxy_endpoint:"{db_proxy_name}/{db_proxy_endpoint_name}",aws_dms_endpoint:"{endpoint_id}",aws_dms_event_subscription:"{name}",aws_dms_replication_instance:"{replication_instance_id}",aws_docdb_cluster:{namedBy:["cluster_identifier"],importId:"{cluster_identifier}",lateSteps:[{argument:"snapshot_identifier",does:"give the copy its own password and settings"},{argument:"restore_to_point_in_time",does:"give the copy its own password and settings"}]},aws_docdb_cluster_instance:{namedBy:["identifier"],importId:"{identifier}"},aws_docdb_event_subscription:{namedBy:["name"],importId:"{name}"},aws_dynamodb_table:{importId:"{name}",lateSteps:[{argument:"replica",does:"make its replicas"}]},aws_ecs_service:{importId:"{cluster:basename}/{name}",lateSteps:[{argument:"wait_for_steady_state",does:"wait until it is steady"}]},aws_eks_addon:"{cluster_name}:{addon_name}",aws_elasticache_cluster:"{cluster_id}",aws_elasticache_user:"{user_id}",aws_elasticache_user_group:"{user_group_id}",aws_elasticsearch_domain:{importId:"{domain_name}",lateSteps:[{argument:"auto_tune_options",does:"set its Auto-Tune options"}]},aws_glue_catalog_table:"{catalog_id|$account}:{database_name}:{name}",aws_glue_trigger:{importId:"{name}",lateSteps:[{argument:"type",startsWith:"ON_DEMAND",does:"start it"}]},aws_keyspaces_table:"{keyspace_name}/{table_name}",aws_kinesis_stream:"{name}",aws_lambda_function:"{function_name}",aws_memorydb_acl:{namedBy:["name"],importId:"{name}"},aws_memorydb_cluster:{namedBy:["name"],importId:"{name}"},aws_memorydb_user:"{user_name}",aws_neptune_cluster:{namedBy:["cluster_identifier"],importId:"{cluster_identifier}",lateSteps:[{argument:"snapshot_identifier",does:"give the copy its own settings"}]},aws_neptune_cluster_instance:{namedBy:["identifier"],importId:"{identifier}"},aws_neptune_event_subscription:{namedBy:["name"],importId:"{name}"},aws_opensearch_domain:{importId:"{domain_name}",lateSteps:[{argument:"auto_tune_options",does:"set its Auto-Tune options"}]},aws_pipes_pipe:{namedBy:["name"],importId:"{name}"},aws_prometheus_alert_manager_definition:"{workspace_id}",aws_rds_cluster:{namedBy:["cluster_identifier"],importId:"{cluster_identifier}",lateSteps:[{argument:"snapshot_identifier",does:"give the copy its own password and settings"},{argument:"restore_to_point_in_time",does:"give the copy its own password and settings"}]},aws_rds_cluster_endpoint:"{cluster_endpoint_identifier}",aws_rds_cluster_instance:{namedBy:["identifier"],importId:"{identifier}"},aws_rds_cluster_role_association:"{db_cluster_identifier},{role_arn}",aws_rds_global_cluster:"{global_cluster_identifier}",aws_redshift_event_subscription:"{name}",aws_redshiftserverless_namespace:"{namespace_name}",aws_redshiftserverless_workgroup:"{workgroup_name}",aws_route:"{route_table_id}_{destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id}",aws_route53_record:{isPutWith:"allow_overwrite",importId:"{zone_id}_{name}_{type}[_{set_identifier}]"},aws_sagemaker_feature_group:"{feature_group_name}",aws_sagemaker_flow_definition:"{flow_definition_name}",aws_sagemaker_image:"{image_name}",aws_sagemaker_user_profile:"{domain_id}/{user_profile_name}",aws_scheduler_schedule_group:{namedBy:["name"],importId:"{name}"},aws_sesv2_email_identity:"{email_identity}",aws_ssoadmin_account_assignment:"{principal_id},{principal_type},{target_id},{target_type},{permission_set_arn},{instance_arn}"}},{naming:"unique",isReadyAtOnce:!0,types:{aws_budgets_budget:{namedBy:["name"],importId:"{account_id|$account}:{name}"},aws_codebuild_webhook:"{project_name}",aws_dax_parameter_group:"{name}",aws_elb:{namedBy:["name"],importId:"{name}"},aws_iam_user_login_profile:"{user}",aws_iot_thing_type:"{name}",aws_ses_configuration_set:"{name}"}},{naming:"unique",types:{aws_autoscaling_group:{namedBy:["name"],importId:"{name}"},aws_dms_s3_endpoint:"{endpoint_id}",aws_elasticache_replication_group:"{replication_group_id}",aws_internetmonitor_monitor:"{monitor_name}",aws_kinesis_firehose_delivery_stream:E("firehose","deliverystream/{name}"),aws_redshift_cluster:"{cluster_identifier}",aws_route53_key_signing_key:"{hosted_zone_id},{name}"}},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:{aws_acmpca_policy:"{resource_arn}",aws_alb_target_group_attachment:"{target_group_arn},{target_id},[{port}][,{availability_zone}]",aws_api_gateway_gateway_response:"{rest_api_id}/{response_type}",aws_api_gateway_integration_response:"{rest_api_id}/{resource_id}/{http_method}/{status_code}",aws_appautoscaling_policy:"{service_namespace}/{resource_id}/{scalable_dimension}/{name}",aws_appautoscaling_target:"{service_namespace}/{resource_id}/{scalable_dimension}",aws_autoscaling_lifecycle_hook:"{autoscaling_group_name}/{name}",aws_autoscaling_policy:"{autoscaling_group_name}/{name}",aws_autoscaling_schedule:"{autoscaling_group_name}/{scheduled_action_name}",aws_backup_region_settings:"{$region}",aws_backup_vault_lock_configuration:"{backup_vault_name}",aws_backup_vault_notifications:"{backup_vault_name}",aws_backup_vault_policy:"{backup_vault_name}",aws_bedrock_model_invocation_logging_configuration:"{$region}",aws_cloudwatch_composite_alarm:"{alarm_name}",aws_cloudwatch_dashboard:"{dashboard_name}",aws_cloudwatch_event_rule:{namedBy:["name"],importId:"[{event_bus_name}/]{name}"},aws_cloudwatch_event_target:{namedBy:["target_id"],importId:"[{event_bus_name}/]{rule}/{target_id}"},aws_cloudwatch_log_data_protection_policy:"{log_group_name}",aws_cloudwatch_log_destination:"{name}",aws_cloudwatch_log_destination_policy:"{destination_name}",aws_cloudwatch_log_metric_filter:"{log_group_name}:{name}",aws_cloudwatch_log_resource_policy:"{policy_name|resource_arn}",aws_cloudwatch_log_subscription_filter:"{log_group_name}|{name}",aws_cloudwatch_metric_alarm:"{alarm_name}",aws_codebuild_resource_policy:"{resource_arn}",aws_cognito_identity_pool_roles_attachment:"{identity_pool_id}",aws_config_config_rule:"{name}",aws_config_configuration_aggregator:"{name}",aws_config_configuration_recorder:"{name}",aws_config_configuration_recorder_status:"{name}",aws_config_delivery_channel:"{name}",aws_config_remediation_configuration:"{config_rule_name}",aws_devopsguru_event_sources_config:"{$region}",aws_devopsguru_service_integration:"{$region}",aws_ec2_serial_console_access:"{$region}",aws_ecr_lifecycle_policy:"{repository}",aws_ecr_repository_policy:"{repository}",aws_efs_file_system_policy:"{file_system_id}",aws_eks_access_policy_association:"{cluster_name}#{principal_arn}#{policy_arn}",aws_iam_group_policy:{namedBy:["name"],importId:"{group}:{name}"},aws_iam_group_policy_attachment:"{group}/{policy_arn}",aws_iam_role_policy:{namedBy:["name"],importId:"{role}:{name}"},aws_iam_role_policy_attachment:"{role}/{policy_arn}",aws_iam_user_policy:{namedBy:["name"],importId:"{user}:{name}"},aws_iam_user_policy_attachment:"{user}/{policy_arn}",aws_iot_event_configurations:"{$region}",aws_iot_indexing_configuration:"{$region}",aws_kinesis_resource_policy:"{resource_arn}",aws_kms_key_policy:"{key_id}",aws_lb_listener_certificate:"{listener_arn}_{certificate_arn}",aws_lb_target_group_attachment:"{target_group_arn},{target_id},[{port}][,{availability_zone}]",aws_macie2_classification_export_configuration:"{$region}",aws_media_store_container_policy:"{container_name}",aws_msk_cluster_policy:"{cluster_arn}",aws_networkfirewall_resource_policy:"{resource_arn}",aws_redshift_resource_policy:"{resource_arn}",aws_s3_account_public_access_block:"{$account}",aws_s3_bucket_accelerate_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_acl:"{bucket}[,{expected_bucket_owner}][,{acl}]",aws_s3_bucket_analytics_configuration:"{bucket}:{name}",aws_s3_bucket_cors_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_intelligent_tiering_configuration:"{bucket}:{name}",aws_s3_bucket_inventory:"{bucket}:{name}",aws_s3_bucket_lifecycle_configuration:"{bucket}",aws_s3_bucket_logging:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_metric:"{bucket}:{name}",aws_s3_bucket_notification:"{bucket}",aws_s3_bucket_object:"{bucket}/{key}",aws_s3_bucket_object_lock_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_ownership_controls:"{bucket}",aws_s3_bucket_policy:"{bucket}",aws_s3_bucket_public_access_block:"{bucket}",aws_s3_bucket_replication_configuration:"{bucket}",aws_s3_bucket_request_payment_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_server_side_encryption_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_versioning:"{bucket}[,{expected_bucket_owner}]",aws_s3_bucket_website_configuration:"{bucket}[,{expected_bucket_owner}]",aws_s3_object:"{bucket}/{key}",aws_sagemaker_model_package_group_policy:"{model_package_group_name}",aws_schemas_registry_policy:"{registry_name}",aws_secretsmanager_secret_policy:"{secret_arn}",aws_securityhub_standards_control:"{standards_control_arn}",aws_ses_domain_dkim:"{domain}",aws_ses_domain_identity:"{domain}",aws_ses_domain_mail_from:"{domain}",aws_ses_email_identity:"{email}",aws_sesv2_email_identity_feedback_attributes:"{email_identity}",aws_sesv2_email_identity_mail_from_attributes:"{email_identity}",aws_sfn_activity:E("states","activity:{name}"),aws_sns_topic:{namedBy:["name"],importId:E("sns","{name}")},aws_sns_topic_data_protection_policy:"{arn}",aws_sns_topic_policy:"{arn}",aws_sqs_queue:{namedBy:["name"],importId:"https://sqs.{$region}.{$domain}/{$account}/{name}"},aws_sqs_queue_policy:"{queue_url}",aws_sqs_queue_redrive_allow_policy:"{queue_url}",aws_sqs_queue_redrive_policy:"{queue_url}",aws_ssoadmin_application_assignment_configuration:"{application_arn}",aws_vpclattice_auth_policy:"{resource_identifier}",aws_vpclattice_resource_policy:"{resource_arn}",aws_wafv2_web_acl_association:"{web_acl_arn},{resource_arn}"}},{naming:"put",isWhole:!0,types:{aws_api_gateway_integration:"{rest_api_id}/{resource_id}/{http_method}",aws_cloudwatch_metric_stream:{namedBy:["name"],importId:"{name}"},aws_config_conformance_pack:"{name}",aws_config_organization_conformance_pack:"{name}",aws_config_organization_custom_policy_rule:"{name}",aws_config_organization_custom_rule:"{name}",aws_config_organization_managed_rule:"{name}",aws_ec2_managed_prefix_list_entry:"{prefix_list_id},{cidr}",aws_ecs_cluster:"{name}",aws_ecs_cluster_capacity_providers:"{cluster_name}",aws_efs_backup_policy:"{file_system_id}",aws_sfn_state_machine:{namedBy:["name"],importId:E("states","stateMachine:{name}")},aws_vpc_endpoint_policy:"{vpc_endpoint_id}",aws_vpc_endpoint_route_table_association:"{vpc_endpoint_id}/{route_table_id}",aws_xray_encryption_config:"{$region}"}},{naming:"put",isReadyAtOnce:!0,types:{aws_glacier_vault:"{name}",aws_networkfirewall_logging_configuration:"{firewall_arn}"}},{naming:"put",types:{aws_cloudfrontkeyvaluestore_key:"{key_value_store_arn},{key}",aws_cloudwatch_alarm_mute_rule:"{name}",aws_cloudwatch_log_delivery_destination:"{name}",aws_cloudwatch_log_delivery_source:"{name}",aws_cloudwatch_log_transformer:"{log_group_arn}",aws_dynamodb_resource_policy:"{resource_arn}",aws_route53_hosted_zone_dnssec:"{hosted_zone_id}",aws_s3files_file_system_policy:"{file_system_id}",aws_s3files_synchronization_configuration:"{file_system_id}",aws_s3tables_table_bucket_policy:"{table_bucket_arn}",aws_s3tables_table_bucket_replication:"{table_bucket_arn}",aws_s3tables_table_replication:"{table_arn}",aws_s3vectors_vector_bucket_policy:"{vector_bucket_arn}",aws_ssoadmin_permission_set_inline_policy:"{permission_set_arn},{instance_arn}",aws_xray_resource_policy:"{policy_name}"}},{isWhole:!0,isReadyAtOnce:!0,types:{aws_acmpca_certificate_authority_certificate:"{certificate_authority_arn}",aws_amplify_branch:"{app_id}/{branch_name}",aws_appsync_datasource:"{api_id}-{name}",aws_appsync_domain_name:"{domain_name}",aws_appsync_resolver:"{api_id}-{type}-{field}",aws_athena_data_catalog:"{name}",aws_athena_prepared_statement:"{workgroup}/{name}",aws_athena_workgroup:"{name}",aws_cognito_resource_server:"{user_pool_id}|{identifier}",aws_emr_security_configuration:"{name}",aws_guardduty_filter:"{detector_id}:{name}",aws_lightsail_static_ip:"{name}",aws_network_acl_rule:"{network_acl_id}:{rule_number}:{protocol}:{egress}",aws_networkfirewall_firewall_policy:"arn:{$partition}:network-firewall:{$region}:{$account}:firewall-policy/{name}",aws_route53_vpc_association_authorization:"{zone_id}:{vpc_id}",aws_sagemaker_code_repository:"{code_repository_name}",aws_sagemaker_endpoint_configuration:"{name}",aws_sagemaker_model:"{name}",aws_sagemaker_notebook_instance_lifecycle_configuration:"{name}",aws_schemas_schema:"{name}/{registry_name}",aws_secretsmanager_secret_rotation:"{secret_id}",aws_ses_event_destination:"{configuration_set_name}/{name}",aws_xray_sampling_rule:"{rule_name}"}},{isWhole:!0,types:{aws_appsync_api_cache:"{api_id}",aws_athena_database:"{name}",aws_auditmanager_account_registration:"{$region}",aws_batch_job_queue:E("batch","job-queue/{name}"),aws_cognito_user_pool_domain:"{domain}",aws_ec2_transit_gateway_route:"{transit_gateway_route_table_id}_{destination_cidr_block}",aws_ec2_transit_gateway_route_table_propagation:"{transit_gateway_route_table_id}_{transit_gateway_attachment_id}",aws_ecs_capacity_provider:E("ecs","capacity-provider/{name}"),aws_lightsail_bucket:"{name}",aws_lightsail_certificate:"{name}",aws_lightsail_disk:"{name}",aws_lightsail_lb:"{name}",aws_networkfirewall_firewall:"arn:{$partition}:network-firewall:{$region}:{$account}:firewall/{name}",aws_organizations_delegated_administrator:"{account_id}/{service_principal}",aws_placement_group:"{name}",aws_route53_zone_association:"{zone_id}:{vpc_id}:{vpc_region|$region}",aws_sagemaker_model_package_group:"{model_package_group_name}",aws_sagemaker_notebook_instance:"{name}",aws_sagemaker_project:"{project_name}",aws_sagemaker_workforce:"{workforce_name}",aws_securityhub_configuration_policy_association:"{target_id}",aws_securityhub_organization_admin_account:"{admin_account_id}",aws_shield_application_layer_automatic_response:"{resource_arn}"}},{isReadyAtOnce:!0,types:{aws_elastic_beanstalk_application:"{name}",aws_msk_scram_secret_association:"{cluster_arn}",aws_sagemaker_servicecatalog_portfolio_status:"{$region}",aws_securityhub_account:"{$account}"}},{types:{aws_amplify_domain_association:"{app_id}/{domain_name}",aws_arczonalshift_autoshift_observer_notification_status:"{$region}",aws_arczonalshift_zonal_autoshift_configuration:"{resource_arn}",aws_backup_restore_testing_plan:"{name}",aws_backup_restore_testing_selection:"{name}:{restore_testing_plan_name}",aws_cloudwatch_otel_enrichment:"{$region}",aws_cognito_log_delivery_configuration:"{user_pool_id}",aws_dynamodb_global_secondary_index:"{table_name},{index_name}",aws_ebs_snapshot_block_public_access:"{$region}",aws_ec2_transit_gateway_route_table_association:"{transit_gateway_route_table_id}_{transit_gateway_attachment_id}",aws_ecr_repository_creation_template:"{prefix}",aws_eks_capability:"{cluster_name},{capability_name}",aws_glue_catalog:"{name}",aws_glue_resource_policy:"{$region}",aws_iam_outbound_web_identity_federation:"{$account}",aws_lakeformation_identity_center_configuration:"{catalog_id|$account}",aws_lambda_capacity_provider:"{name}",aws_lightsail_container_service:"{name}",aws_lightsail_instance:"{name}",aws_msk_topic:"{cluster_arn},{name}",aws_networkmanager_prefix_list_association:"{core_network_id},{prefix_list_arn}",aws_observabilityadmin_telemetry_enrichment:"{$region}",aws_observabilityadmin_telemetry_evaluation:"{$region}",aws_observabilityadmin_telemetry_evaluation_for_organization:"{$region}",aws_observabilityadmin_telemetry_rule:"{rule_name}",aws_observabilityadmin_telemetry_rule_for_organization:"{rule_name}",aws_organizations_aws_service_access:"{service_principal}",aws_ram_resource_share_associations_exclusive:"{resource_share_arn}",aws_rds_certificate:"{$region}",aws_resourcegroups_group:"{name}",aws_s3_bucket_metadata_configuration:"{bucket}",aws_s3tables_table_bucket:E("s3tables","bucket/{name}"),aws_s3vectors_vector_bucket:E("s3vectors","bucket/{vector_bucket_name}"),aws_sagemaker_algorithm:"{algorithm_name}",aws_sagemaker_endpoint:"{name}",aws_sagemaker_hub:"{hub_name}",aws_sagemaker_hyper_parameter_tuning_job:"{name}",aws_sagemaker_mlflow_tracking_server:"{tracking_server_name}",aws_sagemaker_training_job:"{training_job_name}",aws_securityhub_standards_control_association:"{security_control_id},{standards_arn}",aws_servicequotas_auto_management:"{$region}",aws_ssoadmin_customer_managed_policy_attachments_exclusive:"{instance_arn},{permission_set_arn}",aws_ssoadmin_instance_access_control_attributes:"{instance_arn}",aws_ssoadmin_managed_policy_attachment:"{managed_policy_arn},{permission_set_arn},{instance_arn}",aws_ssoadmin_managed_policy_attachments_exclusive:"{instance_arn},{permission_set_arn}",aws_uxc_account_customizations:"{$account}",aws_volume_attachment:"{device_name}:{volume_id}:{instance_id}",aws_wafv2_web_acl_rule:"{web_acl_arn},{name}",aws_workmail_default_domain:"{organization_id}",aws_workmail_domain:"{organization_id},{domain_name}",aws_xray_indexing_rule:"{name}",aws_xray_trace_segment_destination:"{$region}"}}],f=[{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:`
      aws_acmpca_permission aws_cloudfront_cache_policy aws_cloudfront_key_group
      aws_cloudfront_monitoring_subscription aws_cloudfront_origin_request_policy
      aws_cloudfront_response_headers_policy aws_directory_service_conditional_forwarder
      aws_directory_service_log_subscription aws_finspace_kx_database aws_glue_partition
      aws_glue_user_defined_function aws_iam_account_alias aws_lakeformation_resource
      aws_load_balancer_policy aws_organizations_organizational_unit aws_organizations_policy
      aws_quicksight_folder aws_security_group_rule aws_servicecatalog_budget_resource_association
      aws_servicecatalog_tag_option_resource_association aws_transfer_access`},{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:{aws_alb_listener_rule:{namedBy:["priority"]},aws_alb_target_group:{namedBy:["name"]},aws_lb_listener_rule:{namedBy:["priority"]},aws_lb_target_group:{namedBy:["name"]},aws_secretsmanager_secret:{namedBy:["name"]},aws_security_group:{namedBy:["name"],lateSteps:[{does:"revoke the default rule that allows all egress"}]},aws_wafv2_ip_set:{namedBy:["name"]},aws_wafv2_regex_pattern_set:{namedBy:["name"]},aws_wafv2_rule_group:{namedBy:["name"]},aws_wafv2_web_acl:{namedBy:["name"]}}},{naming:"unique",isWhole:!0,types:`
      aws_cloudformation_stack_set aws_cloudformation_stack_set_instance
      aws_directory_service_radius_settings aws_dynamodb_global_table aws_efs_mount_target
      aws_quicksight_account_subscription aws_quicksight_dashboard aws_quicksight_data_source
      aws_quicksight_template aws_quicksight_theme`},{naming:"unique",isWhole:!0,types:{aws_alb:{namedBy:["name"],lateSteps:[{argument:"minimum_load_balancer_capacity",does:"wait for its reserved capacity"}]},aws_efs_file_system:{namedBy:["creation_token"]},aws_launch_template:{namedBy:["name"]},aws_lb:{namedBy:["name"],lateSteps:[{argument:"minimum_load_balancer_capacity",does:"wait for its reserved capacity"}]},aws_memorydb_snapshot:{namedBy:["name"]},aws_subnet:{namedBy:["cidr_block"]}}},{naming:"unique",isReadyAtOnce:!0,types:`
      aws_app_cookie_stickiness_policy aws_finspace_kx_user aws_lb_cookie_stickiness_policy
      aws_lb_ssl_negotiation_policy aws_proxy_protocol_policy aws_quicksight_data_set`},{naming:"unique",types:`
      aws_appstream_user aws_cloudsearch_domain aws_vpc_security_group_egress_rule
      aws_vpc_security_group_ingress_rule aws_workspaces_directory`},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:`
      aws_account_alternate_contact aws_account_primary_contact aws_alb_listener
      aws_alb_listener_certificate aws_ami_launch_permission aws_api_gateway_method_settings
      aws_api_gateway_rest_api_policy aws_appautoscaling_scheduled_action
      aws_apprunner_default_auto_scaling_configuration_version aws_appstream_fleet_stack_association
      aws_backup_global_settings aws_ce_cost_allocation_tag aws_chime_voice_connector_logging
      aws_chime_voice_connector_origination aws_chime_voice_connector_streaming
      aws_chime_voice_connector_termination aws_chime_voice_connector_termination_credentials
      aws_chimesdkvoice_global_settings aws_cloudwatch_event_bus_policy
      aws_cloudwatch_event_permission aws_codeartifact_domain_permissions_policy
      aws_codeartifact_repository_permissions_policy
      aws_codecommit_approval_rule_template_association aws_codecommit_trigger
      aws_codepipeline_webhook aws_cognito_identity_pool_provider_principal_tag
      aws_cognito_risk_configuration aws_cognito_user_pool_ui_customization
      aws_config_aggregate_authorization aws_config_retention_configuration
      aws_connect_user_hierarchy_structure aws_detective_organization_admin_account
      aws_detective_organization_configuration aws_devopsguru_resource_collection
      aws_ebs_default_kms_key aws_ebs_encryption_by_default aws_ec2_tag
      aws_ec2_transit_gateway_multicast_group_member aws_ec2_transit_gateway_multicast_group_source
      aws_ecr_registry_policy aws_ecr_registry_scanning_configuration
      aws_ecr_replication_configuration aws_ecrpublic_repository_policy
      aws_ecs_account_setting_default aws_ecs_tag aws_emr_block_public_access_configuration
      aws_emr_managed_scaling_policy aws_glue_data_catalog_encryption_settings
      aws_grafana_role_association aws_guardduty_detector_feature aws_guardduty_invite_accepter
      aws_guardduty_organization_configuration aws_guardduty_organization_configuration_feature
      aws_iam_account_password_policy aws_iam_security_token_service_preferences
      aws_iot_logging_options aws_iot_policy_attachment aws_iot_thing_principal_attachment
      aws_lakeformation_data_lake_settings aws_lakeformation_permissions
      aws_lambda_function_event_invoke_config aws_lb_listener aws_licensemanager_association
      aws_lightsail_instance_public_ports aws_lightsail_static_ip_attachment
      aws_load_balancer_backend_server_policy aws_load_balancer_listener_policy
      aws_network_interface_sg_attachment aws_oam_sink_policy aws_pinpoint_adm_channel
      aws_pinpoint_apns_channel aws_pinpoint_apns_sandbox_channel aws_pinpoint_apns_voip_channel
      aws_pinpoint_apns_voip_sandbox_channel aws_pinpoint_baidu_channel aws_pinpoint_email_channel
      aws_pinpoint_event_stream aws_pinpoint_gcm_channel aws_pinpoint_sms_channel
      aws_ram_sharing_with_organization aws_redshiftserverless_resource_policy
      aws_route53_resolver_firewall_config aws_rum_metrics_destination
      aws_s3control_access_grants_instance_resource_policy aws_s3control_access_point_policy
      aws_s3control_bucket_lifecycle_configuration aws_s3control_bucket_policy
      aws_s3control_object_lambda_access_point_policy aws_s3control_storage_lens_configuration
      aws_securityhub_invite_accepter aws_servicecatalog_principal_portfolio_association
      aws_servicecatalog_product_portfolio_association aws_servicequotas_template
      aws_ses_active_receipt_rule_set aws_ses_identity_policy aws_sesv2_account_vdm_attributes
      aws_sesv2_dedicated_ip_assignment aws_shield_protection_health_check_association
      aws_snapshot_create_volume_permission aws_sns_sms_preferences aws_ssmcontacts_plan
      aws_ssoadmin_application_access_scope aws_verifiedaccess_instance_logging_configuration
      aws_verifiedaccess_instance_trust_provider_attachment aws_verifiedpermissions_schema
      aws_vpc_dhcp_options_association aws_vpc_endpoint_security_group_association
      aws_vpc_endpoint_service_allowed_principal aws_vpc_ipam_organization_admin_account
      aws_vpc_network_performance_metric_subscription aws_vpc_peering_connection_options
      aws_vpn_gateway_route_propagation aws_wafregional_web_acl_association
      aws_wafv2_web_acl_logging_configuration`},{naming:"put",isWhole:!0,types:`
      aws_autoscaling_traffic_source_attachment aws_cloudsearch_domain_service_access_policy
      aws_db_proxy_default_target_group aws_dx_connection_confirmation
      aws_dynamodb_contributor_insights aws_ec2_availability_zone_group
      aws_ec2_transit_gateway_multicast_domain_association aws_elasticsearch_domain_policy
      aws_elasticsearch_domain_saml_options aws_fms_admin_account
      aws_grafana_workspace_saml_configuration aws_guardduty_organization_admin_account
      aws_inspector2_member_association aws_internet_gateway_attachment
      aws_lambda_provisioned_concurrency_config aws_lightsail_bucket_resource_access
      aws_lightsail_disk_attachment aws_lightsail_lb_attachment
      aws_lightsail_lb_certificate_attachment aws_lightsail_lb_https_redirection_policy
      aws_opensearch_domain_policy aws_opensearch_domain_saml_options
      aws_opensearch_inbound_connection_accepter aws_ram_principal_association
      aws_ram_resource_association aws_redshift_cluster_iam_roles
      aws_redshift_snapshot_schedule_association aws_route53_resolver_config
      aws_s3control_multi_region_access_point_policy aws_securityhub_organization_configuration
      aws_ssm_service_setting aws_vpc_endpoint_subnet_association aws_vpn_gateway_attachment`},{naming:"put",isReadyAtOnce:!0,types:`
      aws_autoscaling_attachment aws_autoscaling_notification aws_default_network_acl
      aws_default_security_group aws_iam_policy_attachment aws_servicecatalog_organizations_access
      aws_transfer_tag`},{naming:"put",types:`
      aws_acm_certificate_validation aws_apprunner_custom_domain_association
      aws_autoscaling_group_tag aws_default_route_table aws_default_subnet aws_default_vpc
      aws_default_vpc_dhcp_options aws_dx_hosted_private_virtual_interface_accepter
      aws_dx_hosted_public_virtual_interface_accepter
      aws_dx_hosted_transit_virtual_interface_accepter aws_ec2_image_block_public_access
      aws_inspector2_enabler aws_inspector2_organization_configuration
      aws_lightsail_lb_stickiness_policy aws_s3_bucket_abac aws_ses_domain_identity_verification
      aws_ssoadmin_permissions_boundary_attachment`},{naming:"generated",isWhole:!0,isReadyAtOnce:!0,types:`
      aws_api_gateway_deployment aws_cognito_user_pool aws_ecs_task_definition aws_kms_key
      aws_network_acl aws_secretsmanager_secret_version aws_vpc_dhcp_options`},{naming:"generated",isWhole:!0,isReadyAtOnce:!0,types:{aws_api_gateway_rest_api:{lateSteps:[{argument:"body",does:"import its OpenAPI definition"}]},aws_apigatewayv2_api:{lateSteps:[{argument:"body",does:"import its OpenAPI definition"}]},aws_eip:{lateSteps:[{argument:"associate_with_private_ip",does:"associate it with a private address"}]}}},{naming:"generated",isWhole:!0,types:`
      aws_ebs_snapshot aws_ebs_volume aws_internet_gateway aws_nat_gateway aws_route53_zone
      aws_route_table aws_vpc aws_vpn_gateway`},{naming:"generated",isReadyAtOnce:!0,types:"aws_cognito_user_pool_client aws_iam_access_key"},{naming:"generated",types:"aws_ec2_transit_gateway aws_network_interface"},{isWhole:!0,isReadyAtOnce:!0,types:`
      aws_acmpca_certificate aws_amplify_app aws_amplify_backend_environment aws_amplify_webhook
      aws_api_gateway_api_key aws_api_gateway_base_path_mapping aws_api_gateway_client_certificate
      aws_api_gateway_documentation_part aws_api_gateway_documentation_version
      aws_api_gateway_request_validator aws_api_gateway_resource aws_api_gateway_usage_plan
      aws_apigatewayv2_api_mapping aws_apigatewayv2_authorizer aws_apigatewayv2_integration
      aws_apigatewayv2_integration_response aws_apigatewayv2_model aws_apigatewayv2_route
      aws_apigatewayv2_route_response aws_appconfig_application aws_appconfig_configuration_profile
      aws_appconfig_deployment_strategy aws_appconfig_extension aws_appconfig_extension_association
      aws_appconfig_hosted_configuration_version aws_appintegrations_data_integration
      aws_appmesh_gateway_route aws_appmesh_route aws_appmesh_virtual_gateway
      aws_appmesh_virtual_node aws_appmesh_virtual_router aws_appmesh_virtual_service
      aws_appstream_directory_config aws_appstream_user_stack_association aws_appsync_function
      aws_appsync_type aws_athena_named_query aws_auditmanager_control aws_auditmanager_framework
      aws_auditmanager_organization_admin_account_registration aws_backup_plan aws_backup_selection
      aws_batch_job_definition aws_batch_scheduling_policy aws_ce_anomaly_monitor
      aws_ce_anomaly_subscription aws_ce_cost_category aws_chime_voice_connector
      aws_chime_voice_connector_group
      aws_chimesdkmediapipelines_media_insights_pipeline_configuration
      aws_chimesdkvoice_sip_media_application aws_chimesdkvoice_sip_rule
      aws_chimesdkvoice_voice_profile_domain aws_cleanrooms_collaboration
      aws_cleanrooms_configured_table aws_cloud9_environment_membership
      aws_cloudfront_continuous_deployment_policy aws_cloudfront_field_level_encryption_config
      aws_cloudfront_field_level_encryption_profile aws_cloudfront_origin_access_control
      aws_cloudfront_origin_access_identity aws_cloudfront_public_key
      aws_cloudfront_realtime_log_config aws_cloudwatch_query_definition
      aws_codebuild_source_credential aws_codecatalyst_project aws_codecatalyst_source_repository
      aws_codeguruprofiler_profiling_group aws_codepipeline_custom_action_type
      aws_codestarnotifications_notification_rule aws_cognito_identity_pool
      aws_cognito_user_in_group aws_connect_bot_association aws_connect_contact_flow
      aws_connect_contact_flow_module aws_connect_hours_of_operation
      aws_connect_instance_storage_config aws_connect_lambda_function_association
      aws_connect_quick_connect aws_connect_security_profile aws_connect_user
      aws_connect_user_hierarchy_group aws_customerprofiles_domain aws_customerprofiles_profile
      aws_dataexchange_data_set aws_dataexchange_revision aws_datapipeline_pipeline
      aws_datasync_agent aws_datasync_location_azure_blob aws_datasync_location_efs
      aws_datasync_location_fsx_lustre_file_system aws_datasync_location_fsx_ontap_file_system
      aws_datasync_location_fsx_openzfs_file_system aws_datasync_location_fsx_windows_file_system
      aws_datasync_location_hdfs aws_datasync_location_nfs aws_datasync_location_object_storage
      aws_datasync_location_s3 aws_datasync_location_smb aws_db_proxy_target aws_detective_graph
      aws_detective_invitation_accepter aws_devicefarm_device_pool aws_devicefarm_instance_profile
      aws_devicefarm_network_profile aws_devicefarm_project aws_devicefarm_test_grid_project
      aws_devicefarm_upload aws_devopsguru_notification_channel
      aws_directory_service_shared_directory aws_dlm_lifecycle_policy aws_dx_connection_association
      aws_dx_gateway_association_proposal aws_dynamodb_table_item aws_ec2_local_gateway_route
      aws_ec2_network_insights_path aws_ec2_subnet_cidr_reservation
      aws_ec2_traffic_mirror_filter_rule aws_ec2_traffic_mirror_session
      aws_ec2_traffic_mirror_target aws_egress_only_internet_gateway aws_eip_association
      aws_eks_pod_identity_association aws_elastic_beanstalk_application_version
      aws_elastic_beanstalk_configuration_template aws_elastictranscoder_pipeline
      aws_elastictranscoder_preset aws_elb_attachment aws_emr_studio aws_emr_studio_session_mapping
      aws_emrcontainers_job_template aws_emrcontainers_virtual_cluster aws_evidently_segment
      aws_fis_experiment_template aws_flow_log aws_gamelift_alias aws_gamelift_game_session_queue
      aws_gamelift_script aws_glue_ml_transform aws_guardduty_detector aws_iam_service_linked_role
      aws_identitystore_group aws_identitystore_group_membership aws_imagebuilder_component
      aws_imagebuilder_container_recipe aws_imagebuilder_distribution_configuration
      aws_imagebuilder_image_pipeline aws_imagebuilder_image_recipe
      aws_imagebuilder_infrastructure_configuration aws_imagebuilder_workflow
      aws_inspector_assessment_target aws_inspector_resource_group aws_iot_billing_group
      aws_iot_ca_certificate aws_iot_domain_configuration aws_iot_thing_group_membership
      aws_kms_custom_key_store aws_lakeformation_data_cells_filter
      aws_lakeformation_resource_lf_tags aws_lambda_code_signing_config
      aws_lambda_layer_version_permission aws_lb_trust_store_revocation aws_lex_bot_alias
      aws_lex_intent aws_lex_slot_type aws_lexv2models_slot aws_lexv2models_slot_type
      aws_licensemanager_license_configuration aws_lightsail_domain aws_location_geofence_collection
      aws_location_map aws_location_place_index aws_location_route_calculator aws_location_tracker
      aws_location_tracker_association aws_macie2_classification_job
      aws_macie2_custom_data_identifier aws_macie2_findings_filter aws_macie2_invitation_accepter
      aws_macie2_organization_admin_account aws_media_package_channel
      aws_medialive_multiplex_program aws_msk_configuration aws_mskconnect_worker_configuration
      aws_network_acl_association aws_networkfirewall_rule_group aws_oam_link aws_oam_sink
      aws_organizations_resource_policy aws_quicksight_folder_membership aws_quicksight_group
      aws_quicksight_group_membership aws_quicksight_iam_policy_assignment
      aws_quicksight_refresh_schedule aws_quicksight_template_alias aws_quicksight_user
      aws_redshift_authentication_profile aws_redshift_data_share_authorization
      aws_redshift_data_share_consumer_association aws_redshift_endpoint_authorization
      aws_redshift_hsm_client_certificate aws_redshift_hsm_configuration aws_redshift_logging
      aws_redshift_snapshot_copy aws_redshift_snapshot_schedule aws_redshift_usage_limit
      aws_redshiftserverless_usage_limit aws_rekognition_collection aws_rolesanywhere_profile
      aws_rolesanywhere_trust_anchor aws_route53_cidr_collection aws_route53_cidr_location
      aws_route53_health_check aws_route53_query_log aws_route53_resolver_firewall_rule
      aws_route53_traffic_policy aws_route53recoveryreadiness_cell
      aws_route53recoveryreadiness_readiness_check aws_route53recoveryreadiness_recovery_group
      aws_route53recoveryreadiness_resource_set aws_s3control_access_grant
      aws_s3control_access_grants_instance aws_s3control_access_grants_location aws_s3control_bucket
      aws_s3control_object_lambda_access_point aws_sagemaker_data_quality_job_definition
      aws_sagemaker_device aws_schemas_discoverer aws_securityhub_action_target
      aws_securityhub_automation_rule aws_securityhub_configuration_policy
      aws_securityhub_finding_aggregator aws_securityhub_insight
      aws_securityhub_product_subscription aws_securitylake_aws_log_source
      aws_securitylake_custom_log_source aws_securitylake_subscriber_notification
      aws_servicecatalog_portfolio aws_servicecatalog_service_action
      aws_servicecatalogappregistry_application aws_sfn_alias
      aws_shield_drt_access_log_bucket_association aws_shield_drt_access_role_arn_association
      aws_shield_protection aws_signer_signing_profile_permission aws_sns_platform_application
      aws_spot_datafeed_subscription aws_ssm_default_patch_baseline
      aws_ssm_maintenance_window_target aws_ssm_maintenance_window_task aws_ssm_patch_baseline
      aws_ssmcontacts_rotation aws_ssoadmin_application_assignment aws_ssoadmin_trusted_token_issuer
      aws_storagegateway_cache aws_storagegateway_cached_iscsi_volume aws_storagegateway_tape_pool
      aws_storagegateway_upload_buffer aws_storagegateway_working_storage
      aws_synthetics_group_association aws_transcribe_vocabulary_filter aws_transfer_certificate
      aws_transfer_profile aws_transfer_ssh_key aws_transfer_workflow aws_verifiedaccess_group
      aws_verifiedaccess_instance aws_verifiedaccess_trust_provider
      aws_verifiedpermissions_policy_store aws_verifiedpermissions_policy_template
      aws_vpclattice_access_log_subscription aws_vpclattice_listener aws_vpclattice_listener_rule
      aws_vpclattice_service_network aws_workspaces_ip_group aws_xray_group`},{isWhole:!0,types:`
      aws_acmpca_certificate_authority aws_api_gateway_vpc_link aws_apigatewayv2_deployment
      aws_apigatewayv2_vpc_link aws_appconfig_deployment aws_appconfig_environment
      aws_applicationinsights_application aws_apprunner_auto_scaling_configuration_version
      aws_apprunner_connection aws_apprunner_deployment aws_apprunner_observability_configuration
      aws_apprunner_vpc_connector aws_appsync_domain_name_api_association
      aws_auditmanager_assessment aws_auditmanager_assessment_delegation
      aws_auditmanager_assessment_report aws_auditmanager_framework_share
      aws_autoscalingplans_scaling_plan aws_bedrock_custom_model aws_cloud9_environment_ec2
      aws_cloudcontrolapi_resource aws_cloudtrail_event_data_store aws_codecatalyst_dev_environment
      aws_codestarconnections_connection aws_controltower_control aws_controltower_landing_zone
      aws_customer_gateway aws_datasync_task aws_db_instance_automated_backups_replication
      aws_detective_member aws_docdbelastic_cluster aws_dx_bgp_peer aws_dx_connection aws_dx_gateway
      aws_dx_hosted_private_virtual_interface aws_dx_hosted_public_virtual_interface
      aws_dx_hosted_transit_virtual_interface aws_dx_private_virtual_interface
      aws_dx_public_virtual_interface aws_dx_transit_virtual_interface
      aws_dynamodb_kinesis_streaming_destination aws_ec2_capacity_reservation
      aws_ec2_carrier_gateway aws_ec2_client_vpn_authorization_rule aws_ec2_client_vpn_endpoint
      aws_ec2_client_vpn_network_association aws_ec2_client_vpn_route aws_ec2_fleet aws_ec2_host
      aws_ec2_local_gateway_route_table_vpc_association aws_ec2_managed_prefix_list
      aws_ec2_transit_gateway_connect_peer aws_ec2_transit_gateway_multicast_domain
      aws_ec2_transit_gateway_peering_attachment_accepter
      aws_ec2_transit_gateway_prefix_list_reference aws_ec2_transit_gateway_route_table
      aws_efs_access_point aws_efs_replication_configuration aws_elasticache_user_group_association
      aws_elasticsearch_vpc_endpoint aws_emr_instance_fleet aws_emrserverless_application
      aws_evidently_feature aws_evidently_launch aws_evidently_project aws_fsx_backup
      aws_fsx_data_repository_association aws_fsx_file_cache aws_fsx_ontap_file_system
      aws_fsx_ontap_storage_virtual_machine aws_fsx_ontap_volume aws_fsx_openzfs_snapshot
      aws_fsx_openzfs_volume aws_gamelift_build aws_gamelift_fleet aws_gamelift_game_server_group
      aws_globalaccelerator_custom_routing_listener aws_globalaccelerator_endpoint_group
      aws_globalaccelerator_listener aws_glue_partition_index aws_glue_schema
      aws_grafana_license_association aws_grafana_workspace aws_guardduty_ipset
      aws_guardduty_publishing_destination aws_guardduty_threatintelset aws_identitystore_user
      aws_imagebuilder_image aws_inspector2_delegated_admin_account aws_ivs_channel
      aws_ivs_playback_key_pair aws_ivschat_room aws_kinesis_stream_consumer
      aws_kinesis_video_stream aws_kinesisanalyticsv2_application_snapshot aws_lb_trust_store
      aws_lex_bot aws_lexv2models_bot aws_lexv2models_bot_locale aws_lexv2models_bot_version
      aws_lexv2models_intent aws_licensemanager_grant aws_licensemanager_grant_accepter
      aws_lightsail_domain_entry aws_lightsail_lb_certificate aws_media_store_container
      aws_medialive_input aws_medialive_input_security_group aws_mq_broker aws_msk_replicator
      aws_msk_serverless_cluster aws_msk_vpc_connection aws_mskconnect_connector
      aws_neptune_cluster_endpoint aws_networkmanager_connection
      aws_networkmanager_customer_gateway_association aws_networkmanager_device
      aws_networkmanager_global_network aws_networkmanager_link aws_networkmanager_link_association
      aws_networkmanager_site aws_networkmanager_transit_gateway_connect_peer_association
      aws_networkmanager_transit_gateway_peering aws_networkmanager_transit_gateway_registration
      aws_opensearch_package aws_opensearch_package_association aws_opensearch_vpc_endpoint
      aws_opensearchserverless_vpc_endpoint aws_osis_pipeline aws_prometheus_rule_group_namespace
      aws_prometheus_scraper aws_qldb_ledger aws_qldb_stream aws_quicksight_ingestion
      aws_ram_resource_share aws_rbin_rule aws_rds_cluster_activity_stream aws_rds_reserved_instance
      aws_redshift_cluster_snapshot aws_redshift_endpoint_access aws_redshift_partner
      aws_redshiftdata_statement aws_redshiftserverless_endpoint_access
      aws_redshiftserverless_snapshot aws_rekognition_project aws_resourcegroups_resource
      aws_route53_resolver_endpoint aws_route53_resolver_firewall_rule_group
      aws_route53_resolver_firewall_rule_group_association aws_route53_resolver_query_log_config
      aws_route53_resolver_query_log_config_association aws_route53_resolver_rule
      aws_route53_resolver_rule_association aws_route53_traffic_policy_instance
      aws_route53domains_delegation_signer_record aws_route_table_association
      aws_s3control_multi_region_access_point aws_s3outposts_endpoint aws_sagemaker_app
      aws_sagemaker_domain aws_sagemaker_image_version aws_sagemaker_monitoring_schedule
      aws_sagemaker_space aws_securityhub_standards_subscription aws_securitylake_data_lake
      aws_securitylake_subscriber aws_service_discovery_http_namespace
      aws_service_discovery_instance aws_service_discovery_private_dns_namespace
      aws_service_discovery_public_dns_namespace aws_service_discovery_service
      aws_servicecatalog_constraint aws_servicecatalog_product aws_servicequotas_service_quota
      aws_servicequotas_template_association aws_signer_signing_profile
      aws_ssmcontacts_contact_channel aws_ssoadmin_permission_set
      aws_storagegateway_file_system_association aws_storagegateway_nfs_file_share
      aws_storagegateway_smb_file_share aws_transcribe_language_model
      aws_transcribe_medical_vocabulary aws_transcribe_vocabulary aws_transfer_agreement
      aws_transfer_connector aws_verifiedaccess_endpoint aws_vpc_endpoint_connection_notification
      aws_vpc_ipam aws_vpc_ipam_pool_cidr aws_vpc_ipam_pool_cidr_allocation aws_vpc_ipam_scope
      aws_vpc_ipv4_cidr_block_association aws_vpc_ipv6_cidr_block_association
      aws_vpclattice_target_group_attachment aws_vpn_connection_route`},{isReadyAtOnce:!0,types:`
      aws_api_gateway_authorizer aws_appsync_api_key aws_cognito_managed_user_pool_client
      aws_connect_routing_profile aws_datapipeline_pipeline_definition aws_ec2_traffic_mirror_filter
      aws_fms_policy aws_iam_group_membership aws_iam_service_specific_credential
      aws_iam_signing_certificate aws_iam_user_group_membership aws_iam_virtual_mfa_device
      aws_inspector_assessment_template aws_iot_certificate aws_kms_grant aws_lakeformation_lf_tag
      aws_mq_configuration aws_pinpoint_app aws_resourceexplorer2_view aws_route53_delegation_set
      aws_s3_access_point aws_s3_object_copy aws_servicecatalog_provisioning_artifact
      aws_servicecatalog_tag_option aws_shield_proactive_engagement aws_ssm_activation
      aws_ssm_maintenance_window aws_ssmcontacts_contact aws_ssmincidents_response_plan
      aws_waf_byte_match_set aws_waf_geo_match_set aws_waf_ipset aws_waf_rate_based_rule
      aws_waf_regex_match_set aws_waf_regex_pattern_set aws_waf_rule aws_waf_rule_group
      aws_waf_size_constraint_set aws_waf_sql_injection_match_set aws_waf_web_acl
      aws_waf_xss_match_set aws_wafregional_byte_match_set aws_wafregional_geo_match_set
      aws_wafregional_ipset aws_wafregional_rate_based_rule aws_wafregional_regex_match_set
      aws_wafregional_regex_pattern_set aws_wafregional_rule aws_wafregional_rule_group
      aws_wafregional_size_constraint_set aws_wafregional_sql_injection_match_set
      aws_wafregional_web_acl aws_wafregional_xss_match_set`}],w=[{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:{aws_eks_cluster:"{name}"}},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["CREATE_FAILED","DELETE_FAILED","DEGRADED"],deleting:["DELETING"]},types:{aws_eks_node_group:{namedBy:["node_group_name"],importId:"{cluster_name}:{node_group_name}"}}},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["CREATE_FAILED","DELETE_FAILED"],deleting:["DELETING"]},types:{aws_eks_fargate_profile:"{cluster_name}:{fargate_profile_name}"}},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],deleting:["DELETING"]},types:"aws_eks_identity_provider_config"},{naming:"generated",isWhole:!0,status:{attribute:"cluster_state",ready:["RUNNING","WAITING"],failed:["TERMINATED_WITH_ERRORS"],deleting:["TERMINATING"],gone:["TERMINATED"]},types:"aws_emr_cluster"},{isWhole:!0,status:{attribute:"status",ready:["RUNNING"],failed:["ARRESTED","SUSPENDED"],deleting:["TERMINATING","SHUTTING_DOWN"],gone:["TERMINATED","ENDED"]},types:"aws_emr_instance_group"},{naming:"generated",isWhole:!0,status:{attribute:"instance_state",ready:["running"],deleting:["shutting-down"],gone:["terminated"]},types:{aws_instance:{lateSteps:[{argument:"ebs_block_device.tags",does:"tag its volumes"}]}}},{isWhole:!0,status:{attribute:"status",ready:["VALID"],failed:["INVALID"],deleting:["DELETING"],gone:["DELETED"]},types:{aws_batch_compute_environment:"{name}"}},{isWhole:!0,status:{attribute:"status",ready:["RUNNING"],failed:["CREATE_FAILED","DELETE_FAILED"],gone:["DELETED"]},types:"aws_apprunner_service"},{isWhole:!0,status:{attribute:"status",ready:["AVAILABLE"],failed:["FAILED_CREATION","FAILED_UPDATE","FAILED_DELETION"],deleting:["PENDING_DELETION"],gone:["DELETED"]},types:"aws_apprunner_vpc_ingress_connection"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["RUNNING"]},types:{aws_appstream_fleet:"{name}"}},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["RUNNING"],failed:["FAILED"],deleting:["DELETING"]},types:{aws_appstream_image_builder:"{name}"}},{status:{attribute:"status[0].status_code",ready:["ACTIVE"],failed:["CREATE_FAILED","UPDATE_ROLLBACK_FAILED"],deleting:["DELETING","PENDING_DELETION"]},types:"aws_codebuild_fleet"},{isWhole:!0,status:{attribute:"state",ready:["Enabled","Disabled"],deleting:["Deleting"]},types:"aws_lambda_event_source_mapping"},{isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"]},types:"aws_lightsail_container_service_deployment_version"},{isWhole:!0,status:{attribute:"status",ready:["AVAILABLE","PENDING"],failed:["CREATE_FAILED","UPDATE_FAILED","UNAVAILABLE"],deleting:["DELETING"],gone:["DELETED"]},types:{aws_mwaa_environment:"{name}"}},{isWhole:!0,status:{attribute:"state",ready:["AVAILABLE"],failed:["ERROR"],deleting:["TERMINATING"],gone:["TERMINATED"]},types:"aws_workspaces_workspace"},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["available","storage-optimization"],failed:["failed","inaccessible-encryption-credentials","incompatible-network","incompatible-option-group","incompatible-parameters","incompatible-restore","restore-error"],deleting:["delete-precheck","deleting"]},types:{aws_db_instance:{namedBy:["identifier"],importId:"{identifier}",lateSteps:[{argument:"snapshot_identifier",does:"give the copy its own password and settings"},{argument:"replicate_source_db",does:"give the copy its own password and settings"},{argument:"restore_to_point_in_time",does:"give the copy its own password and settings"}]}}},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["available"],failed:["failed"],deleting:["deleting"]},types:`
      aws_db_snapshot aws_db_cluster_snapshot aws_docdb_cluster_snapshot
      aws_neptune_cluster_snapshot`},{isWhole:!0,status:{attribute:"status",ready:["COMPLETE"],failed:["FAILED","CANCELED"]},types:"aws_rds_export_task"},{isWhole:!0,status:{attribute:"export_status",ready:["COMPLETED"],failed:["FAILED"]},types:"aws_dynamodb_table_export"},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["available"],failed:["create-failed"],deleting:["deleting"]},types:{aws_elasticache_serverless_cache:"{name}"}},{isWhole:!0,status:{attribute:"status",ready:["available"],deleting:["deleting"]},types:"aws_memorydb_multi_region_cluster"},{isWhole:!0,status:{attribute:"status",ready:["AVAILABLE"],failed:["FAILED"],deleting:["TERMINATING"],gone:["TERMINATED"]},types:`
      aws_odb_cloud_autonomous_vm_cluster aws_odb_cloud_exadata_infrastructure
      aws_odb_cloud_vm_cluster aws_odb_network_peering_connection`},{isWhole:!0,status:{attribute:"status",ready:["RUNNING"],failed:["CREATE_FAILED","DELETE_FAILED"],deleting:["DELETING"],gone:["DELETED"]},types:"aws_finspace_kx_cluster"},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["CREATE_FAILED","UPDATE_FAILED","DELETE_FAILED"],deleting:["DELETING"],gone:["DELETED"]},types:{aws_finspace_kx_scaling_group:{},aws_finspace_kx_volume:{naming:"unique"}}},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:"aws_finspace_kx_dataview"},{isWhole:!0,status:{attribute:"state",ready:["enabled"],deleting:["disabling"],gone:["disabled"]},types:"aws_ebs_fast_snapshot_restore"},{isWhole:!0,status:{attribute:"status",ready:["available"],failed:["error"],deleting:["deleting"],gone:["deleted"]},types:`
      aws_s3files_access_point aws_s3files_file_system aws_s3files_mount_target`},{isWhole:!0,status:{attribute:"volume_status",ready:["AVAILABLE"]},types:"aws_storagegateway_stored_iscsi_volume"},{naming:"unique",isWhole:!0,status:{attribute:"deployment_status",ready:["COMPLETED"],failed:["FAILED"],deleting:["DELETE_IN_PROGRESS"]},types:{aws_backup_framework:"{name}",aws_backup_report_plan:"{name}"}},{status:{attribute:"status",ready:["Deployed"]},types:{aws_cloudfront_distribution:{isWhole:!0},aws_cloudfront_multitenant_distribution:{isWhole:!0},aws_cloudfront_connection_group:{}}},{isWhole:!0,status:{attribute:"state",ready:["available"],failed:["failed","rejected","expired"],deleting:["deleting"],gone:["deleted"]},types:"aws_vpc_endpoint"},{isWhole:!0,status:{attribute:"accept_status",ready:["active"],failed:["failed","rejected","expired"],deleting:["deleting"],gone:["deleted"]},types:{aws_vpc_peering_connection:{},aws_vpc_peering_connection_accepter:{naming:"put"}}},{isWhole:!0,status:{attribute:"state",ready:["Available"],failed:["Failed"],deleting:["Deleting"],gone:["Deleted"]},types:"aws_vpc_endpoint_service"},{naming:"put",isWhole:!0,status:{attribute:"vpc_endpoint_state",ready:["available"],failed:["failed","rejected","expired"],deleting:["deleting"],gone:["deleted"]},types:"aws_vpc_endpoint_connection_accepter"},{isWhole:!0,status:{attribute:"state",ready:["available","pendingAcceptance"],failed:["failed","rejected"],deleting:["deleting"],gone:["deleted"]},types:"aws_ec2_transit_gateway_peering_attachment"},{isWhole:!0,status:{attribute:"state",ready:["available"],deleting:["deleting"],gone:["deleted"]},types:"aws_ec2_transit_gateway_policy_table"},{isWhole:!0,status:{attribute:"state",ready:["create-complete"],failed:["create-failed","delete-failed"],deleting:["delete-in-progress"],gone:["delete-complete"]},types:"aws_ec2_secondary_network aws_ec2_secondary_subnet"},{isWhole:!0,status:{attribute:"status",ready:["succeeded"],failed:["failed"]},types:"aws_ec2_network_insights_analysis"},{isWhole:!0,status:{attribute:"status",ready:["attached"],deleting:["detaching"],gone:["detached"]},types:"aws_network_interface_attachment"},{isWhole:!0,status:{attribute:"state",ready:["create-complete","modify-complete"],failed:["create-failed","modify-failed","delete-failed"],deleting:["delete-in-progress"],gone:["delete-complete"]},types:"aws_vpc_ipam_pool"},{isWhole:!0,status:{attribute:"state",ready:["associate-complete"],failed:["associate-failed","disassociate-failed"],deleting:["disassociate-in-progress"],gone:["disassociate-complete"]},types:"aws_vpc_ipam_resource_discovery_association"},{isWhole:!0,status:{attribute:"state",ready:["associated"],failed:["association-failed","disassociation-failed"],deleting:["disassociating"],gone:["disassociated"]},types:{aws_vpc_security_group_vpc_association:"{security_group_id},{vpc_id}"}},{status:{attribute:"state",ready:["AVAILABLE","PENDING_ATTACHMENT_ACCEPTANCE"],failed:["FAILED","REJECTED"],deleting:["DELETING"]},types:{aws_networkmanager_connect_attachment:{isWhole:!0},aws_networkmanager_dx_gateway_attachment:{},aws_networkmanager_site_to_site_vpn_attachment:{isWhole:!0},aws_networkmanager_transit_gateway_route_table_attachment:{isWhole:!0},aws_networkmanager_vpc_attachment:{isWhole:!0}}},{status:{attribute:"state",ready:["AVAILABLE"],failed:["FAILED","REJECTED"],deleting:["DELETING"]},types:{aws_networkmanager_attachment_accepter:{},aws_networkmanager_connect_peer:{isWhole:!0},aws_networkmanager_core_network:{isWhole:!0}}},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["CREATE_FAILED","UPDATE_FAILED","DELETE_FAILED"],deleting:["DELETE_IN_PROGRESS"]},types:`
      aws_vpclattice_resource_gateway aws_vpclattice_service
      aws_vpclattice_service_network_service_association
      aws_vpclattice_service_network_vpc_association aws_vpclattice_target_group`},{isWhole:!0,status:{attribute:"status",ready:["COMPLETE"],failed:["FAILED"],deleting:["DELETING"],gone:["DELETED"]},types:`
      aws_route53profiles_association aws_route53profiles_profile
      aws_route53profiles_resource_association`},{isWhole:!0,status:{attribute:"status",ready:["DEPLOYED"],deleting:["PENDING_DELETION"]},types:`
      aws_route53recoverycontrolconfig_cluster aws_route53recoverycontrolconfig_control_panel
      aws_route53recoverycontrolconfig_routing_control aws_route53recoverycontrolconfig_safety_rule`},{naming:"put",isWhole:!0,status:{attribute:"validation_status",ready:["ENABLED"],deleting:["DISABLING"]},types:"aws_route53_resolver_dnssec_config"},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["FAILED"],deleting:["CANCELLING"],gone:["CANCELLED"]},types:{aws_athena_capacity_reservation:"{name}"}},{isWhole:!0,status:{attribute:"status",ready:["READY"],failed:["FAILED"],deleting:["DELETING"]},types:"aws_bedrock_guardrail"},{isWhole:!0,status:{attribute:"hsm_state",ready:["ACTIVE"],failed:["DEGRADED"],deleting:["DELETE_IN_PROGRESS"],gone:["DELETED"]},types:"aws_cloudhsm_v2_hsm"},{isWhole:!0,status:{attribute:"state",ready:["Associated"],failed:["Failed"],deleting:["Disassociating"],gone:["Disassociated"]},types:"aws_codegurureviewer_repository_association"},{isWhole:!0,status:{attribute:"status",ready:["AVAILABLE","PENDING"]},types:"aws_codestarconnections_host"},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["CREATION_FAILED"]},types:"aws_connect_instance"},{isWhole:!0,status:{attribute:"status[0].status",ready:["CLAIMED"],failed:["FAILED"]},types:"aws_connect_phone_number"},{isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["CREATION_FAILED"],deleting:["DELETE_IN_PROGRESS"]},types:"aws_connect_vocabulary"},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["READY"],failed:["FAILED"],deleting:["TERMINATING"]},types:{aws_glue_dev_endpoint:"{name}"}},{isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["CREATE_FAILED","UPDATE_FAILED","DELETE_FAILED"],deleting:["DELETING"]},types:`
      aws_ivs_recording_configuration aws_ivschat_logging_configuration`},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["FAILED","ACTIVE_BUT_UPDATE_FAILED"],deleting:["DELETING"]},types:`
      aws_kendra_data_source aws_kendra_experience aws_kendra_faq aws_kendra_index
      aws_kendra_query_suggestions_block_list aws_kendra_thesaurus`},{isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["CREATE_FAILED","UPDATE_FAILED"],deleting:["DELETING"]},types:"aws_mskconnect_custom_plugin"},{isWhole:!0,status:{attribute:"key_state",ready:["CREATE_COMPLETE"],deleting:["DELETE_PENDING"],gone:["DELETE_COMPLETE"]},types:"aws_paymentcryptography_key"},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["CREATION_SUCCESSFUL","UPDATE_SUCCESSFUL"],failed:["CREATION_FAILED","UPDATE_FAILED"],gone:["DELETED"]},types:"aws_quicksight_analysis"},{isWhole:!0,status:{attribute:"status",ready:["AVAILABLE"],failed:["ERROR","TAINTED"]},types:"aws_servicecatalog_provisioned_product"},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["Active"],failed:["Failed"],deleting:["Deleting"]},types:{aws_ssm_document:"{name}"}},{isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:"aws_ssmincidents_replication_set"},{isStatusMisleading:!0,types:{aws_acm_certificate:{naming:"generated"},aws_cloudfront_distribution_tenant:{},aws_ecs_task_set:{},aws_finspace_kx_environment:{},aws_networkmanager_core_network_policy_attachment:{},aws_odb_network:{},aws_ram_resource_share_accepter:{},aws_vpc_encryption_control:{}}},{isStatusMisleading:!0,types:{aws_dms_replication_task:{naming:"unique",importId:"{replication_task_id}"},aws_kinesis_analytics_application:{},aws_kinesisanalyticsv2_application:{naming:"unique",importId:E("kinesisanalytics","application/{name}")},aws_synthetics_canary:"{name}"}},{naming:"unique",isStatusMisleading:!0,types:{aws_docdb_global_cluster:"{global_cluster_identifier}",aws_neptune_global_cluster:"{global_cluster_identifier}"}},{isStatusMisleading:!0,types:`
      aws_budgets_budget_action aws_dx_hosted_connection aws_vpclattice_domain_verification`},{isStatusMisleading:!0,types:`
      aws_cloudwatch_contributor_managed_insight_rule aws_connect_queue aws_datazone_form_type
      aws_datazone_user_profile aws_iam_user_ssh_key aws_imagebuilder_lifecycle_policy
      aws_macie2_account aws_macie2_member aws_rds_custom_db_engine_version aws_ssoadmin_application`}],A=[{isWhole:!0,status:{attribute:"protection_state",ready:["ProtectionConfigured"],failed:["ConfiguringProtectionFailed","ProtectionError"]},types:`
      azurerm_data_protection_backup_instance_data_lake_storage
      azurerm_data_protection_backup_instance_mysql_flexible_server
      azurerm_data_protection_backup_instance_postgresql_flexible_server`},{isStatusMisleading:!0,types:`
      azurerm_app_service_certificate_order azurerm_automation_dsc_configuration
      azurerm_automation_watcher azurerm_search_shared_private_link_service
      azurerm_signalr_shared_private_link_resource azurerm_web_pubsub_shared_private_link_resource`},{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:{azurerm_log_analytics_query_pack_query:{namedBy:["name"]},azurerm_resource_management_private_link_association:{namedBy:["name"]},azurerm_role_assignment:{namedBy:["name"]},azurerm_sentinel_watchlist_item:{namedBy:["name"]}}},{naming:"unique",isWhole:!0,types:{azurerm_lighthouse_assignment:{namedBy:["name"]},azurerm_role_definition:{namedBy:["role_definition_id"]}}},{naming:"unique",types:{azurerm_cosmosdb_sql_role_assignment:{namedBy:["name"]},azurerm_cosmosdb_sql_role_definition:{namedBy:["role_definition_id"]},azurerm_management_group:{namedBy:["name"]},azurerm_marketplace_role_assignment:{namedBy:["name"]}}},{naming:"put",isWhole:!0,types:`
      azurerm_cosmosdb_postgresql_coordinator_configuration
      azurerm_cosmosdb_postgresql_node_configuration azurerm_mysql_flexible_server_configuration
      azurerm_postgresql_configuration`},{naming:"put",types:"azurerm_postgresql_flexible_server_configuration"},{isWhole:!0,isReadyAtOnce:!0,types:`
      azurerm_advisor_suppression azurerm_api_connection azurerm_api_management_api_diagnostic
      azurerm_api_management_api_operation azurerm_api_management_api_operation_policy
      azurerm_api_management_api_policy azurerm_api_management_api_release
      azurerm_api_management_api_tag_description azurerm_api_management_api_version_set
      azurerm_api_management_authorization_server azurerm_api_management_backend
      azurerm_api_management_certificate azurerm_api_management_diagnostic
      azurerm_api_management_email_template azurerm_api_management_gateway
      azurerm_api_management_gateway_api azurerm_api_management_gateway_certificate_authority
      azurerm_api_management_gateway_host_name_configuration azurerm_api_management_group
      azurerm_api_management_group_user azurerm_api_management_identity_provider_aad
      azurerm_api_management_identity_provider_aadb2c
      azurerm_api_management_identity_provider_facebook
      azurerm_api_management_identity_provider_google
      azurerm_api_management_identity_provider_microsoft
      azurerm_api_management_identity_provider_twitter azurerm_api_management_logger
      azurerm_api_management_notification_recipient_email
      azurerm_api_management_notification_recipient_user
      azurerm_api_management_openid_connect_provider azurerm_api_management_policy
      azurerm_api_management_product azurerm_api_management_product_api
      azurerm_api_management_product_group azurerm_api_management_product_policy
      azurerm_api_management_redis_cache azurerm_api_management_tag azurerm_api_management_user
      azurerm_api_management_workspace azurerm_api_management_workspace_api_version_set
      azurerm_api_management_workspace_certificate azurerm_api_management_workspace_policy
      azurerm_app_service_certificate azurerm_app_service_certificate_binding
      azurerm_app_service_custom_hostname_binding azurerm_app_service_hybrid_connection
      azurerm_app_service_slot_custom_hostname_binding azurerm_application_insights_analytics_item
      azurerm_application_insights_standard_web_test azurerm_application_insights_web_test
      azurerm_application_insights_workbook azurerm_application_insights_workbook_template
      azurerm_arc_machine azurerm_arc_machine_automanage_configuration_assignment
      azurerm_arc_private_link_scope azurerm_automanage_configuration azurerm_automation_account
      azurerm_automation_certificate azurerm_automation_connection
      azurerm_automation_connection_certificate azurerm_automation_connection_classic_certificate
      azurerm_automation_connection_service_principal azurerm_automation_connection_type
      azurerm_automation_credential azurerm_automation_hybrid_runbook_worker_group
      azurerm_automation_python3_package azurerm_automation_runtime_environment
      azurerm_automation_software_update_configuration azurerm_automation_source_control
      azurerm_automation_variable_bool azurerm_automation_variable_datetime
      azurerm_automation_variable_int azurerm_automation_variable_object
      azurerm_automation_variable_string azurerm_availability_set azurerm_backup_policy_vm_workload
      azurerm_batch_application azurerm_batch_certificate
      azurerm_billing_account_cost_management_export azurerm_bot_channel_direct_line_speech
      azurerm_bot_channel_email azurerm_bot_channel_facebook azurerm_bot_channel_line
      azurerm_bot_channel_ms_teams azurerm_bot_channel_slack azurerm_bot_channel_sms
      azurerm_bot_connection azurerm_bot_service_azure_bot azurerm_bot_web_app
      azurerm_capacity_reservation_group azurerm_cdn_frontdoor_rule_set
      azurerm_chaos_studio_capability azurerm_chaos_studio_target
      azurerm_cognitive_account_rai_blocklist azurerm_cognitive_account_rai_policy
      azurerm_communication_service_email_domain_association
      azurerm_consumption_budget_management_group azurerm_consumption_budget_resource_group
      azurerm_consumption_budget_subscription azurerm_container_app_environment_dapr_component
      azurerm_container_app_environment_storage azurerm_cost_anomaly_alert
      azurerm_cost_management_scheduled_action azurerm_data_factory_credential_service_principal
      azurerm_data_factory_credential_user_managed_identity azurerm_data_factory_custom_dataset
      azurerm_data_factory_customer_managed_key azurerm_data_factory_data_flow
      azurerm_data_factory_dataset_azure_blob azurerm_data_factory_dataset_azure_sql_table
      azurerm_data_factory_dataset_binary azurerm_data_factory_dataset_cosmosdb_sqlapi
      azurerm_data_factory_dataset_delimited_text azurerm_data_factory_dataset_http
      azurerm_data_factory_dataset_json azurerm_data_factory_dataset_mysql
      azurerm_data_factory_dataset_parquet azurerm_data_factory_dataset_postgresql
      azurerm_data_factory_dataset_snowflake azurerm_data_factory_dataset_sql_server_table
      azurerm_data_factory_flowlet_data_flow azurerm_data_factory_integration_runtime_azure_ssis
      azurerm_data_factory_integration_runtime_self_hosted
      azurerm_data_factory_linked_custom_service
      azurerm_data_factory_linked_service_azure_blob_storage
      azurerm_data_factory_linked_service_azure_databricks
      azurerm_data_factory_linked_service_azure_file_storage
      azurerm_data_factory_linked_service_azure_function
      azurerm_data_factory_linked_service_azure_search
      azurerm_data_factory_linked_service_azure_sql_database
      azurerm_data_factory_linked_service_azure_table_storage
      azurerm_data_factory_linked_service_cosmosdb
      azurerm_data_factory_linked_service_cosmosdb_mongoapi
      azurerm_data_factory_linked_service_data_lake_storage_gen2
      azurerm_data_factory_linked_service_key_vault azurerm_data_factory_linked_service_kusto
      azurerm_data_factory_linked_service_mysql azurerm_data_factory_linked_service_odata
      azurerm_data_factory_linked_service_odbc azurerm_data_factory_linked_service_postgresql
      azurerm_data_factory_linked_service_sftp azurerm_data_factory_linked_service_snowflake
      azurerm_data_factory_linked_service_sql_managed_instance
      azurerm_data_factory_linked_service_sql_server azurerm_data_factory_linked_service_synapse
      azurerm_data_factory_linked_service_web azurerm_data_factory_pipeline
      azurerm_data_protection_backup_policy_blob_storage
      azurerm_data_protection_backup_policy_data_lake_storage
      azurerm_data_protection_backup_policy_disk
      azurerm_data_protection_backup_policy_kubernetes_cluster
      azurerm_data_protection_backup_policy_mysql_flexible_server
      azurerm_data_protection_backup_policy_postgresql
      azurerm_data_protection_backup_policy_postgresql_flexible_server
      azurerm_data_protection_resource_guard azurerm_data_share_dataset_blob_storage
      azurerm_data_share_dataset_data_lake_gen2 azurerm_data_share_dataset_kusto_cluster
      azurerm_data_share_dataset_kusto_database azurerm_database_migration_project
      azurerm_databox_edge_device azurerm_datadog_monitor_tag_rule azurerm_dedicated_host_group
      azurerm_dev_center_catalog azurerm_dev_center_environment_type
      azurerm_dev_center_project_environment_type azurerm_dev_test_global_vm_shutdown_schedule
      azurerm_dev_test_policy azurerm_dev_test_schedule azurerm_dns_a_record azurerm_dns_aaaa_record
      azurerm_dns_caa_record azurerm_dns_cname_record azurerm_dns_mx_record azurerm_dns_ns_record
      azurerm_dns_ptr_record azurerm_dns_srv_record azurerm_dns_txt_record
      azurerm_dynatrace_tag_rules azurerm_email_communication_service_domain_sender_username
      azurerm_eventhub azurerm_eventhub_consumer_group azurerm_eventhub_namespace_schema_group
      azurerm_federated_identity_credential azurerm_fluid_relay_server
      azurerm_function_app_hybrid_connection azurerm_iot_security_device_group
      azurerm_iot_security_solution azurerm_iothub_certificate azurerm_iothub_consumer_group
      azurerm_iothub_dps_certificate azurerm_key_vault_certificate_issuer
      azurerm_key_vault_managed_hardware_security_module_key_rotation_policy
      azurerm_key_vault_managed_hardware_security_module_role_assignment
      azurerm_kubernetes_cluster_trusted_access_role_binding
      azurerm_log_analytics_datasource_windows_event
      azurerm_log_analytics_datasource_windows_performance_counter
      azurerm_log_analytics_linked_storage_account azurerm_log_analytics_query_pack
      azurerm_log_analytics_saved_search azurerm_log_analytics_storage_insights
      azurerm_logic_app_action_custom azurerm_logic_app_action_http
      azurerm_logic_app_integration_account azurerm_logic_app_integration_account_agreement
      azurerm_logic_app_integration_account_assembly
      azurerm_logic_app_integration_account_batch_configuration
      azurerm_logic_app_integration_account_certificate azurerm_logic_app_integration_account_map
      azurerm_logic_app_integration_account_partner azurerm_logic_app_integration_account_schema
      azurerm_logic_app_integration_account_session azurerm_logic_app_trigger_custom
      azurerm_logic_app_trigger_http_request azurerm_logic_app_trigger_recurrence
      azurerm_logic_app_workflow azurerm_machine_learning_datastore_blobstorage
      azurerm_machine_learning_datastore_datalake_gen2 azurerm_machine_learning_datastore_fileshare
      azurerm_maintenance_assignment_dynamic_scope
      azurerm_maintenance_assignment_virtual_machine_scale_set azurerm_maintenance_configuration
      azurerm_managed_application_definition azurerm_management_group_policy_exemption
      azurerm_management_group_policy_remediation azurerm_management_group_policy_set_definition
      azurerm_management_group_subscription_association azurerm_maps_creator
      azurerm_marketplace_agreement azurerm_monitor_action_group azurerm_monitor_activity_log_alert
      azurerm_monitor_alert_processing_rule_action_group
      azurerm_monitor_alert_processing_rule_suppression azurerm_monitor_alert_prometheus_rule_group
      azurerm_monitor_autoscale_setting azurerm_monitor_data_collection_endpoint
      azurerm_monitor_data_collection_rule azurerm_monitor_data_collection_rule_association
      azurerm_monitor_private_link_scope azurerm_monitor_scheduled_query_rules_alert
      azurerm_monitor_scheduled_query_rules_alert_v2 azurerm_monitor_scheduled_query_rules_log
      azurerm_monitor_smart_detector_alert_rule azurerm_monitor_workspace
      azurerm_mssql_database_extended_auditing_policy azurerm_mssql_firewall_rule azurerm_mssql_job
      azurerm_mssql_job_credential azurerm_mssql_job_step azurerm_mssql_job_target_group
      azurerm_mssql_managed_instance_start_stop_schedule azurerm_network_manager
      azurerm_network_manager_admin_rule azurerm_network_manager_admin_rule_collection
      azurerm_network_manager_connectivity_configuration
      azurerm_network_manager_ipam_pool_static_cidr azurerm_network_manager_network_group
      azurerm_network_manager_routing_configuration azurerm_network_manager_routing_rule
      azurerm_network_manager_routing_rule_collection
      azurerm_network_manager_security_admin_configuration azurerm_network_manager_static_member
      azurerm_network_manager_verifier_workspace
      azurerm_network_manager_verifier_workspace_reachability_analysis_intent
      azurerm_network_profile azurerm_network_security_perimeter
      azurerm_network_security_perimeter_access_rule azurerm_network_security_perimeter_association
      azurerm_network_security_perimeter_profile azurerm_network_watcher azurerm_nginx_api_key
      azurerm_orbital_contact azurerm_policy_set_definition
      azurerm_policy_virtual_machine_configuration_assignment azurerm_portal_dashboard
      azurerm_portal_tenant_configuration azurerm_private_dns_a_record
      azurerm_private_dns_aaaa_record azurerm_private_dns_cname_record azurerm_private_dns_mx_record
      azurerm_private_dns_ptr_record azurerm_private_dns_resolver_forwarding_rule
      azurerm_private_dns_srv_record azurerm_private_dns_txt_record
      azurerm_proximity_placement_group azurerm_recovery_services_vault_resource_guard_association
      azurerm_redis_firewall_rule azurerm_relay_hybrid_connection
      azurerm_relay_hybrid_connection_authorization_rule azurerm_relay_namespace_authorization_rule
      azurerm_resource_group_cost_management_export azurerm_resource_group_cost_management_view
      azurerm_resource_group_policy_exemption azurerm_resource_group_policy_remediation
      azurerm_resource_management_private_link azurerm_resource_policy_exemption
      azurerm_resource_policy_remediation azurerm_restore_point_collection
      azurerm_security_center_assessment azurerm_security_center_automation
      azurerm_security_center_server_vulnerability_assessments_setting
      azurerm_security_center_setting azurerm_security_center_storage_defender
      azurerm_sentinel_alert_rule_machine_learning_behavior_analytics
      azurerm_sentinel_alert_rule_ms_security_incident azurerm_sentinel_alert_rule_nrt
      azurerm_sentinel_alert_rule_scheduled azurerm_sentinel_alert_rule_threat_intelligence
      azurerm_sentinel_automation_rule azurerm_sentinel_data_connector_aws_cloud_trail
      azurerm_sentinel_data_connector_aws_s3 azurerm_sentinel_data_connector_azure_active_directory
      azurerm_sentinel_data_connector_azure_advanced_threat_protection
      azurerm_sentinel_data_connector_azure_security_center
      azurerm_sentinel_data_connector_dynamics_365 azurerm_sentinel_data_connector_iot
      azurerm_sentinel_data_connector_microsoft_cloud_app_security
      azurerm_sentinel_data_connector_microsoft_defender_advanced_threat_protection
      azurerm_sentinel_data_connector_microsoft_threat_intelligence
      azurerm_sentinel_data_connector_microsoft_threat_protection
      azurerm_sentinel_data_connector_office_365 azurerm_sentinel_data_connector_office_365_project
      azurerm_sentinel_data_connector_office_atp azurerm_sentinel_data_connector_office_irm
      azurerm_sentinel_data_connector_office_power_bi
      azurerm_sentinel_data_connector_threat_intelligence azurerm_sentinel_metadata
      azurerm_sentinel_watchlist azurerm_servicebus_subscription
      azurerm_servicebus_subscription_rule azurerm_servicebus_topic azurerm_source_control_token
      azurerm_ssh_public_key azurerm_storage_account_network_rules
      azurerm_storage_blob_inventory_policy azurerm_storage_encryption_scope
      azurerm_storage_management_policy azurerm_storage_mover azurerm_storage_mover_agent
      azurerm_storage_mover_job_definition azurerm_storage_mover_project
      azurerm_storage_mover_source_endpoint azurerm_storage_mover_target_endpoint
      azurerm_storage_sync_group azurerm_storage_table_entity
      azurerm_stream_analytics_function_javascript_uda
      azurerm_stream_analytics_managed_private_endpoint azurerm_stream_analytics_output_cosmosdb
      azurerm_stream_analytics_output_function azurerm_stream_analytics_output_powerbi
      azurerm_stream_analytics_output_table azurerm_stream_analytics_reference_input_blob
      azurerm_stream_analytics_reference_input_mssql
      azurerm_stream_analytics_stream_input_eventhub_v2 azurerm_subscription_cost_management_export
      azurerm_subscription_cost_management_view azurerm_subscription_policy_exemption
      azurerm_subscription_policy_remediation azurerm_synapse_private_link_hub
      azurerm_synapse_sql_pool_extended_auditing_policy
      azurerm_synapse_sql_pool_vulnerability_assessment_baseline
      azurerm_traffic_manager_azure_endpoint azurerm_traffic_manager_external_endpoint
      azurerm_traffic_manager_nested_endpoint azurerm_traffic_manager_profile
      azurerm_user_assigned_identity azurerm_video_indexer_account
      azurerm_virtual_desktop_application azurerm_virtual_desktop_host_pool
      azurerm_virtual_desktop_scaling_plan_host_pool_association azurerm_virtual_desktop_workspace
      azurerm_virtual_desktop_workspace_application_group_association
      azurerm_virtual_machine_automanage_configuration_assignment
      azurerm_virtual_machine_restore_point_collection azurerm_web_app_hybrid_connection
      azurerm_web_application_firewall_policy`},{isWhole:!0,types:`
      azurerm_aadb2c_directory azurerm_active_directory_domain_service_trust azurerm_ai_foundry
      azurerm_ai_foundry_project azurerm_analysis_services_server azurerm_api_management_api_schema
      azurerm_api_management_global_schema azurerm_api_management_named_value
      azurerm_api_management_policy_fragment azurerm_api_management_standalone_gateway
      azurerm_api_management_workspace_named_value azurerm_api_management_workspace_policy_fragment
      azurerm_app_service_connection azurerm_app_service_plan azurerm_application_gateway
      azurerm_application_load_balancer azurerm_application_load_balancer_frontend
      azurerm_application_load_balancer_security_policy
      azurerm_application_load_balancer_subnet_association azurerm_application_security_group
      azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_cluster_extension
      azurerm_arc_kubernetes_flux_configuration azurerm_arc_kubernetes_provisioned_cluster
      azurerm_arc_machine_extension azurerm_automation_dsc_nodeconfiguration
      azurerm_automation_hybrid_runbook_worker azurerm_automation_schedule azurerm_bastion_host
      azurerm_batch_account azurerm_capacity_reservation azurerm_cdn_endpoint
      azurerm_cdn_frontdoor_custom_domain azurerm_cdn_frontdoor_endpoint
      azurerm_cdn_frontdoor_firewall_policy azurerm_cdn_frontdoor_origin
      azurerm_cdn_frontdoor_origin_group azurerm_cdn_frontdoor_profile azurerm_cdn_frontdoor_route
      azurerm_cdn_frontdoor_rule azurerm_cdn_frontdoor_security_policy azurerm_cdn_profile
      azurerm_chaos_studio_experiment azurerm_cognitive_account azurerm_cognitive_account_project
      azurerm_cognitive_deployment azurerm_communication_service azurerm_confidential_ledger
      azurerm_container_app azurerm_container_app_custom_domain
      azurerm_container_app_environment_managed_certificate azurerm_container_app_job
      azurerm_container_connected_registry azurerm_container_group
      azurerm_container_registry_agent_pool azurerm_container_registry_cache_rule
      azurerm_container_registry_credential_set azurerm_container_registry_scope_map
      azurerm_container_registry_task azurerm_container_registry_token
      azurerm_container_registry_webhook azurerm_cosmosdb_cassandra_cluster
      azurerm_cosmosdb_cassandra_datacenter azurerm_cosmosdb_postgresql_firewall_rule
      azurerm_cosmosdb_postgresql_role azurerm_cosmosdb_sql_dedicated_gateway
      azurerm_custom_provider azurerm_dashboard_grafana
      azurerm_dashboard_grafana_managed_private_endpoint
      azurerm_data_protection_backup_instance_kubernetes_cluster
      azurerm_data_protection_backup_vault azurerm_data_protection_backup_vault_customer_managed_key
      azurerm_data_share_account azurerm_database_migration_service
      azurerm_databricks_access_connector azurerm_databricks_virtual_network_peering
      azurerm_databricks_workspace azurerm_databricks_workspace_customer_managed_key
      azurerm_databricks_workspace_root_dbfs_customer_managed_key azurerm_datadog_monitor
      azurerm_datadog_monitor_sso_configuration azurerm_dedicated_hardware_security_module
      azurerm_dedicated_host azurerm_dev_center azurerm_dev_center_dev_box_definition
      azurerm_dev_center_gallery azurerm_dev_center_network_connection azurerm_dev_center_project
      azurerm_dev_center_project_pool azurerm_dev_test_lab azurerm_dev_test_linux_virtual_machine
      azurerm_dev_test_windows_virtual_machine azurerm_digital_twins_endpoint_eventgrid
      azurerm_digital_twins_endpoint_eventhub azurerm_digital_twins_endpoint_servicebus
      azurerm_digital_twins_instance azurerm_digital_twins_time_series_database_connection
      azurerm_disk_access azurerm_disk_encryption_set azurerm_dynatrace_monitor azurerm_elastic_san
      azurerm_elastic_san_volume azurerm_elastic_san_volume_group
      azurerm_email_communication_service azurerm_email_communication_service_domain
      azurerm_eventgrid_domain azurerm_eventgrid_domain_topic azurerm_eventgrid_event_subscription
      azurerm_eventgrid_namespace azurerm_eventgrid_namespace_topic
      azurerm_eventgrid_partner_configuration azurerm_eventgrid_partner_namespace
      azurerm_eventgrid_partner_registration azurerm_eventgrid_system_topic
      azurerm_eventgrid_system_topic_event_subscription azurerm_eventgrid_topic
      azurerm_eventhub_cluster azurerm_eventhub_namespace_customer_managed_key
      azurerm_express_route_circuit_authorization azurerm_express_route_circuit_connection
      azurerm_express_route_circuit_peering azurerm_express_route_connection
      azurerm_express_route_gateway azurerm_express_route_port_authorization
      azurerm_extended_custom_location azurerm_extended_location_custom_location
      azurerm_fabric_capacity azurerm_firewall azurerm_firewall_application_rule_collection
      azurerm_firewall_nat_rule_collection azurerm_firewall_network_rule_collection
      azurerm_firewall_policy azurerm_firewall_policy_rule_collection_group
      azurerm_frontdoor_firewall_policy azurerm_function_app_connection azurerm_gallery_application
      azurerm_gallery_application_version azurerm_graph_services_account azurerm_healthbot
      azurerm_healthcare_dicom_service azurerm_healthcare_medtech_service_fhir_destination
      azurerm_healthcare_service azurerm_healthcare_workspace azurerm_hpc_cache_access_policy
      azurerm_hpc_cache_blob_nfs_target azurerm_hpc_cache_blob_target azurerm_hpc_cache_nfs_target
      azurerm_image azurerm_iotcentral_application_network_rule_set azurerm_iothub
      azurerm_iothub_device_update_account azurerm_iothub_device_update_instance azurerm_iothub_dps
      azurerm_iothub_dps_shared_access_policy azurerm_iothub_endpoint_cosmosdb_account
      azurerm_iothub_endpoint_eventhub azurerm_iothub_endpoint_servicebus_queue
      azurerm_iothub_endpoint_servicebus_topic azurerm_iothub_endpoint_storage_container
      azurerm_iothub_enrichment azurerm_iothub_file_upload azurerm_iothub_route azurerm_ip_group
      azurerm_ip_group_cidr azurerm_kubernetes_cluster_deployment_safeguard
      azurerm_kubernetes_cluster_extension azurerm_kubernetes_cluster_node_pool
      azurerm_kubernetes_fleet_manager azurerm_kubernetes_fleet_member
      azurerm_kubernetes_fleet_update_run azurerm_kubernetes_fleet_update_strategy
      azurerm_kubernetes_flux_configuration azurerm_kusto_attached_database_configuration
      azurerm_kusto_cluster azurerm_kusto_cluster_customer_managed_key
      azurerm_kusto_cluster_managed_private_endpoint azurerm_kusto_cluster_principal_assignment
      azurerm_kusto_cosmosdb_data_connection azurerm_kusto_database
      azurerm_kusto_database_principal_assignment azurerm_kusto_eventgrid_data_connection
      azurerm_kusto_eventhub_data_connection azurerm_kusto_iothub_data_connection
      azurerm_kusto_script azurerm_lb azurerm_lb_backend_address_pool_address azurerm_lb_nat_pool
      azurerm_lb_nat_rule azurerm_lb_outbound_rule azurerm_lb_probe azurerm_lb_rule
      azurerm_linux_virtual_machine azurerm_linux_virtual_machine_scale_set azurerm_load_test
      azurerm_log_analytics_cluster azurerm_log_analytics_linked_service
      azurerm_log_analytics_solution azurerm_log_analytics_workspace_table_custom_log
      azurerm_machine_learning_compute_cluster azurerm_machine_learning_compute_instance
      azurerm_machine_learning_inference_cluster azurerm_machine_learning_synapse_spark
      azurerm_machine_learning_workspace
      azurerm_machine_learning_workspace_network_outbound_rule_fqdn
      azurerm_machine_learning_workspace_network_outbound_rule_private_endpoint
      azurerm_machine_learning_workspace_network_outbound_rule_service_tag
      azurerm_managed_application azurerm_managed_devops_pool azurerm_managed_disk
      azurerm_managed_lustre_file_system azurerm_managed_redis_access_policy_assignment
      azurerm_management_group_template_deployment azurerm_mongo_cluster_firewall_rule
      azurerm_mongo_cluster_user azurerm_monitor_private_link_scoped_service
      azurerm_mssql_elasticpool azurerm_mssql_failover_group azurerm_mssql_job_agent
      azurerm_mssql_managed_instance azurerm_mssql_managed_instance_failover_group
      azurerm_mssql_outbound_firewall_rule azurerm_mssql_server_dns_alias
      azurerm_mssql_server_extended_auditing_policy
      azurerm_mssql_server_microsoft_support_auditing_policy
      azurerm_mssql_virtual_machine_availability_group_listener azurerm_mssql_virtual_machine_group
      azurerm_mssql_virtual_network_rule azurerm_mysql_flexible_database
      azurerm_mysql_flexible_server_active_directory_administrator
      azurerm_mysql_flexible_server_firewall_rule azurerm_nat_gateway
      azurerm_nat_gateway_public_ip_association azurerm_nat_gateway_public_ip_prefix_association
      azurerm_netapp_account azurerm_netapp_account_encryption azurerm_netapp_backup_policy
      azurerm_netapp_backup_vault azurerm_netapp_snapshot azurerm_network_connection_monitor
      azurerm_network_ddos_protection_plan azurerm_network_function_azure_traffic_collector
      azurerm_network_function_collector_policy azurerm_network_interface
      azurerm_network_interface_application_gateway_backend_address_pool_association
      azurerm_network_interface_application_security_group_association
      azurerm_network_interface_backend_address_pool_association
      azurerm_network_interface_nat_rule_association
      azurerm_network_interface_security_group_association azurerm_network_manager_ipam_pool
      azurerm_network_manager_management_group_connection azurerm_network_manager_scope_connection
      azurerm_network_manager_subscription_connection azurerm_network_packet_capture
      azurerm_network_security_group azurerm_network_security_rule azurerm_network_watcher_flow_log
      azurerm_new_relic_monitor azurerm_new_relic_tag_rule azurerm_nginx_certificate
      azurerm_nginx_configuration azurerm_nginx_deployment azurerm_oracle_autonomous_database_backup
      azurerm_oracle_autonomous_database_clone_from_backup
      azurerm_oracle_autonomous_database_clone_from_database azurerm_oracle_cloud_vm_cluster
      azurerm_oracle_exadata_infrastructure azurerm_oracle_exascale_database_storage_vault
      azurerm_oracle_resource_anchor azurerm_orbital_contact_profile
      azurerm_orchestrated_virtual_machine_scale_set azurerm_palo_alto_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_hub_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_hub_panorama
      azurerm_palo_alto_next_generation_firewall_virtual_hub_strata_cloud_manager
      azurerm_palo_alto_next_generation_firewall_virtual_network_local_rulestack
      azurerm_palo_alto_next_generation_firewall_virtual_network_panorama
      azurerm_palo_alto_next_generation_firewall_virtual_network_strata_cloud_manager
      azurerm_palo_alto_virtual_network_appliance azurerm_point_to_site_vpn_gateway
      azurerm_postgresql_active_directory_administrator azurerm_postgresql_database
      azurerm_postgresql_firewall_rule azurerm_postgresql_flexible_server
      azurerm_postgresql_flexible_server_active_directory_administrator
      azurerm_postgresql_flexible_server_backup azurerm_postgresql_flexible_server_database
      azurerm_postgresql_flexible_server_firewall_rule azurerm_postgresql_server_key
      azurerm_powerbi_embedded azurerm_private_dns_resolver
      azurerm_private_dns_resolver_dns_forwarding_ruleset
      azurerm_private_dns_resolver_inbound_endpoint azurerm_private_dns_resolver_outbound_endpoint
      azurerm_private_dns_resolver_virtual_network_link
      azurerm_private_dns_zone_virtual_network_link azurerm_public_ip azurerm_public_ip_prefix
      azurerm_purview_account azurerm_qumulo_file_system azurerm_redhat_openshift_cluster
      azurerm_redis_cache_access_policy azurerm_redis_cache_access_policy_assignment
      azurerm_relay_namespace azurerm_resource_deployment_script_azure_cli
      azurerm_resource_deployment_script_azure_power_shell azurerm_resource_group
      azurerm_resource_group_template_deployment azurerm_route azurerm_route_filter
      azurerm_route_map azurerm_route_server_bgp_connection azurerm_route_table
      azurerm_search_service azurerm_sentinel_data_connector_threat_intelligence_taxii
      azurerm_service_fabric_cluster azurerm_service_plan
      azurerm_servicebus_namespace_customer_managed_key azurerm_shared_image
      azurerm_shared_image_version azurerm_signalr_service
      azurerm_signalr_service_custom_certificate azurerm_site_recovery_fabric
      azurerm_site_recovery_hyperv_network_mapping azurerm_site_recovery_hyperv_replication_policy
      azurerm_site_recovery_network_mapping azurerm_site_recovery_protection_container
      azurerm_site_recovery_protection_container_mapping azurerm_site_recovery_replication_policy
      azurerm_site_recovery_replication_recovery_plan
      azurerm_site_recovery_vmware_replication_policy
      azurerm_site_recovery_vmware_replication_policy_association azurerm_snapshot
      azurerm_spring_cloud_accelerator azurerm_spring_cloud_api_portal
      azurerm_spring_cloud_api_portal_custom_domain azurerm_spring_cloud_app_cosmosdb_association
      azurerm_spring_cloud_app_mysql_association azurerm_spring_cloud_app_redis_association
      azurerm_spring_cloud_application_live_view azurerm_spring_cloud_build_deployment
      azurerm_spring_cloud_build_pack_binding azurerm_spring_cloud_builder
      azurerm_spring_cloud_certificate azurerm_spring_cloud_configuration_service
      azurerm_spring_cloud_connection azurerm_spring_cloud_container_deployment
      azurerm_spring_cloud_custom_domain azurerm_spring_cloud_customized_accelerator
      azurerm_spring_cloud_dev_tool_portal azurerm_spring_cloud_gateway
      azurerm_spring_cloud_gateway_custom_domain azurerm_spring_cloud_gateway_route_config
      azurerm_spring_cloud_java_deployment azurerm_spring_cloud_storage azurerm_stack_hci_extension
      azurerm_stack_hci_logical_network azurerm_stack_hci_marketplace_gallery_image
      azurerm_stack_hci_network_interface azurerm_stack_hci_storage_path
      azurerm_stack_hci_virtual_hard_disk azurerm_static_web_app_function_app_registration
      azurerm_storage_sync azurerm_storage_sync_cloud_endpoint azurerm_stream_analytics_cluster
      azurerm_stream_analytics_job azurerm_subnet azurerm_subnet_service_endpoint_storage_policy
      azurerm_subscription_template_deployment azurerm_synapse_integration_runtime_azure
      azurerm_synapse_integration_runtime_self_hosted azurerm_synapse_linked_service
      azurerm_synapse_sql_pool_workload_classifier azurerm_synapse_sql_pool_workload_group
      azurerm_synapse_workspace_extended_auditing_policy
      azurerm_system_center_virtual_machine_manager_availability_set
      azurerm_system_center_virtual_machine_manager_cloud
      azurerm_system_center_virtual_machine_manager_virtual_machine_instance
      azurerm_system_center_virtual_machine_manager_virtual_machine_instance_guest_agent
      azurerm_system_center_virtual_machine_manager_virtual_machine_template
      azurerm_system_center_virtual_machine_manager_virtual_network
      azurerm_tenant_template_deployment azurerm_trusted_signing_account
      azurerm_virtual_desktop_scaling_plan azurerm_virtual_hub_bgp_connection azurerm_virtual_hub_ip
      azurerm_virtual_hub_route_table azurerm_virtual_hub_route_table_route
      azurerm_virtual_hub_routing_intent azurerm_virtual_hub_security_partner_provider
      azurerm_virtual_machine_data_disk_attachment azurerm_virtual_machine_extension
      azurerm_virtual_machine_gallery_application_assignment
      azurerm_virtual_machine_implicit_data_disk_from_source azurerm_virtual_machine_packet_capture
      azurerm_virtual_machine_restore_point azurerm_virtual_machine_run_command
      azurerm_virtual_machine_scale_set azurerm_virtual_machine_scale_set_extension
      azurerm_virtual_machine_scale_set_packet_capture
      azurerm_virtual_machine_scale_set_standby_pool azurerm_virtual_network
      azurerm_virtual_network_gateway azurerm_virtual_network_gateway_nat_rule azurerm_virtual_wan
      azurerm_vmware_cluster azurerm_vmware_express_route_authorization
      azurerm_vmware_netapp_volume_attachment azurerm_voice_services_communications_gateway
      azurerm_voice_services_communications_gateway_test_line azurerm_vpn_gateway_connection
      azurerm_vpn_gateway_nat_rule azurerm_vpn_server_configuration
      azurerm_vpn_server_configuration_policy_group azurerm_vpn_site
      azurerm_web_pubsub_custom_certificate azurerm_web_pubsub_hub azurerm_web_pubsub_network_acl
      azurerm_web_pubsub_socketio azurerm_windows_virtual_machine
      azurerm_windows_virtual_machine_scale_set azurerm_workloads_sap_discovery_virtual_instance
      azurerm_workloads_sap_single_node_virtual_instance
      azurerm_workloads_sap_three_tier_virtual_instance`},{isWhole:!0,types:{azurerm_kubernetes_cluster:{lateSteps:[{argument:"maintenance_window",does:"set a maintenance window"},{argument:"maintenance_window_auto_upgrade",does:"set a maintenance window"},{argument:"maintenance_window_node_os",does:"set a maintenance window"}]}}},{naming:void 0,isWhole:!0,isReadyAtOnce:!0,types:`
      azurerm_app_service_source_control_token azurerm_application_insights_smart_detection_rule
      azurerm_container_app_environment_certificate
      azurerm_mssql_database_vulnerability_assessment_rule_baseline
      azurerm_mssql_managed_instance_vulnerability_assessment
      azurerm_mssql_server_vulnerability_assessment azurerm_security_center_assessment_policy
      azurerm_security_center_auto_provisioning azurerm_sentinel_alert_rule_fusion
      azurerm_storage_account_queue_properties azurerm_storage_account_static_website
      azurerm_synapse_role_assignment azurerm_synapse_sql_pool_security_alert_policy
      azurerm_synapse_sql_pool_vulnerability_assessment
      azurerm_synapse_workspace_vulnerability_assessment`},{naming:void 0,isWhole:!0,types:`
      azurerm_cdn_frontdoor_custom_domain_association azurerm_frontdoor_rules_engine
      azurerm_iothub_fallback_route azurerm_key_vault azurerm_lighthouse_definition
      azurerm_log_analytics_workspace_table azurerm_mssql_managed_instance_security_alert_policy
      azurerm_mssql_server_security_alert_policy azurerm_orbital_spacecraft
      azurerm_postgresql_flexible_server_virtual_endpoint
      azurerm_private_endpoint_application_security_group_association
      azurerm_signalr_service_network_acl
      azurerm_site_recovery_hyperv_replication_policy_association
      azurerm_site_recovery_services_vault_hyperv_site azurerm_synapse_workspace_aad_admin
      azurerm_synapse_workspace_security_alert_policy azurerm_synapse_workspace_sql_aad_admin`},{naming:void 0,types:`
      azurerm_api_management azurerm_api_management_subscription azurerm_app_configuration
      azurerm_app_service_active_slot azurerm_application_insights_api_key
      azurerm_automation_job_schedule azurerm_backup_protected_vm
      azurerm_container_registry_task_schedule_run_now azurerm_cosmosdb_postgresql_cluster
      azurerm_frontdoor_custom_https_configuration azurerm_function_app_active_slot
      azurerm_iotcentral_organization azurerm_key_vault_certificate azurerm_key_vault_key
      azurerm_key_vault_managed_hardware_security_module_key
      azurerm_key_vault_managed_storage_account
      azurerm_key_vault_managed_storage_account_sas_token_definition azurerm_key_vault_secret
      azurerm_managed_disk_sas_token azurerm_managed_redis_geo_replication
      azurerm_management_group_policy_assignment
      azurerm_mssql_managed_instance_transparent_data_encryption
      azurerm_mssql_server_transparent_data_encryption
      azurerm_palo_alto_local_rulestack_outbound_trust_certificate_association
      azurerm_palo_alto_local_rulestack_outbound_untrust_certificate_association
      azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment
      azurerm_resource_group_policy_assignment azurerm_resource_policy_assignment
      azurerm_role_management_policy azurerm_sentinel_alert_rule_anomaly_built_in
      azurerm_sentinel_alert_rule_anomaly_duplicate azurerm_sentinel_threat_intelligence_indicator
      azurerm_stream_analytics_job_schedule azurerm_subscription
      azurerm_subscription_policy_assignment azurerm_synapse_workspace_key
      azurerm_virtual_desktop_host_pool_registration_info azurerm_virtual_network_dns_servers
      azurerm_web_app_active_slot`}],z=[{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:`
      google_alloydb_user google_apigee_api_product google_apigee_app_group
      google_apigee_data_collector google_apigee_developer_app google_apigee_env_keystore
      google_apigee_environment_keyvaluemaps google_apigee_environment_keyvaluemaps_entries
      google_apigee_keystores_aliases_self_signed_cert google_apigee_security_action
      google_apigee_security_feedback google_apigee_security_monitoring_condition
      google_apigee_security_profile_v2 google_apigee_space google_apigee_target_server
      google_apihub_host_project_registration google_artifact_registry_rule google_biglake_catalog
      google_biglake_database google_biglake_iceberg_catalog google_biglake_iceberg_namespace
      google_biglake_iceberg_table google_biglake_table google_bigquery_analytics_hub_data_exchange
      google_bigquery_datapolicy_data_policy google_bigquery_datapolicyv2_data_policy
      google_bigquery_reservation_group google_bigquery_routine google_bigquery_row_access_policy
      google_bigtable_app_profile google_bigtable_logical_view google_bigtable_materialized_view
      google_bigtable_schema_bundle google_binary_authorization_attestor google_ces_app_version
      google_ces_example google_ces_guardrail google_ces_tool google_ces_toolset
      google_chronicle_data_access_label google_chronicle_data_access_scope
      google_chronicle_data_table google_chronicle_reference_list
      google_cloud_asset_organization_feed google_cloud_asset_project_feed
      google_cloud_security_compliance_cloud_control google_cloud_security_compliance_framework
      google_composer_user_workloads_config_map google_contact_center_insights_qa_scorecard
      google_container_analysis_note google_data_catalog_entry google_data_catalog_entry_group
      google_data_catalog_tag_template google_data_pipeline_pipeline google_dataplex_entry_link
      google_discovery_engine_assistant google_discovery_engine_control
      google_discovery_engine_license_config google_dns_managed_zone google_dns_policy
      google_dns_response_policy google_dns_response_policy_rule google_firestore_document
      google_gemini_code_tools_setting google_gemini_data_sharing_with_google_setting
      google_gemini_gemini_gcp_enablement_setting google_gemini_logging_setting
      google_gemini_release_channel_setting google_healthcare_consent_store
      google_healthcare_dataset google_healthcare_dicom_store google_healthcare_fhir_store
      google_healthcare_hl7_v2_store google_healthcare_workspace google_iap_tunnel_dest_group
      google_identity_platform_default_supported_idp_config
      google_identity_platform_inbound_saml_config google_identity_platform_oauth_idp_config
      google_identity_platform_tenant_default_supported_idp_config
      google_identity_platform_tenant_inbound_saml_config
      google_identity_platform_tenant_oauth_idp_config google_kms_crypto_key
      google_kms_ekm_connection google_kms_key_ring google_logging_log_scope google_logging_log_view
      google_logging_saved_query google_ml_engine_model google_model_armor_template
      google_monitoring_service google_network_security_dns_threat_detector
      google_observability_trace_scope google_org_policy_custom_constraint
      google_os_config_patch_deployment google_parameter_manager_parameter
      google_parameter_manager_parameter_version google_parameter_manager_regional_parameter
      google_privateca_certificate google_pubsub_lite_reservation google_pubsub_lite_subscription
      google_pubsub_lite_topic google_pubsub_schema google_scc_folder_notification_config
      google_scc_folder_scc_big_query_export google_scc_mute_config google_scc_notification_config
      google_scc_organization_scc_big_query_export google_scc_project_notification_config
      google_scc_project_scc_big_query_export google_scc_v2_folder_mute_config
      google_scc_v2_folder_notification_config google_scc_v2_folder_scc_big_query_export
      google_scc_v2_organization_mute_config google_scc_v2_organization_notification_config
      google_scc_v2_organization_scc_big_query_export
      google_scc_v2_organization_scc_big_query_exports google_scc_v2_project_mute_config
      google_scc_v2_project_notification_config google_scc_v2_project_scc_big_query_export
      google_secret_manager_regional_secret google_secret_manager_secret
      google_service_directory_endpoint google_service_directory_namespace
      google_service_directory_service google_transcoder_job_template`},{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:{google_bigquery_connection:{namedBy:["connection_id"]},google_bigquery_data_transfer_config:{namedBy:["service_account_name"]},google_bigquery_dataset:"projects/{project}/datasets/{dataset_id}",google_ces_agent:{namedBy:["agent_id"]},google_chronicle_watchlist:{namedBy:["watchlist_id"]},google_cloud_quotas_quota_preference:{namedBy:["name"]},google_contact_center_insights_assessment_rule:{namedBy:["assessment_rule_id"]},google_contact_center_insights_auto_labeling_rule:{namedBy:["auto_labeling_rule_id"]},google_dataplex_glossary_category:{namedBy:["category_id"]},google_dataplex_glossary_term:{namedBy:["term_id"]},google_dataproc_gdc_application_environment:{namedBy:["application_environment_id"]},google_dialogflow_generator:{namedBy:["generator_id"]},google_monitoring_custom_service:{namedBy:["service_id"]},google_monitoring_slo:{namedBy:["slo_id"]},google_pubsub_subscription:"projects/{project}/subscriptions/{name}",google_pubsub_topic:"projects/{project}/topics/{name}",google_service_account:{isPutWith:"create_ignore_already_exists",importId:"projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com"},google_storage_bucket:"{name}"}},{naming:"unique",isWhole:!0,types:`
      google_active_directory_domain google_apigee_developer google_apigee_dns_zone
      google_apigee_endpoint_attachment google_apigee_envgroup google_apigee_environment
      google_apigee_instance google_apihub_curation google_apihub_plugin
      google_apihub_plugin_instance google_app_engine_domain_mapping google_apphub_application
      google_apphub_service google_apphub_service_project_attachment google_apphub_workload
      google_artifact_registry_repository google_backup_dr_backup_plan
      google_backup_dr_backup_plan_association google_backup_dr_management_server
      google_beyondcorp_app_connection google_beyondcorp_app_connector google_beyondcorp_app_gateway
      google_beyondcorp_security_gateway_application google_bigquery_analytics_hub_listing
      google_bigquery_job google_bigquery_reservation google_blockchain_node_engine_blockchain_nodes
      google_certificate_manager_certificate google_certificate_manager_certificate_issuance_config
      google_certificate_manager_certificate_map google_certificate_manager_dns_authorization
      google_certificate_manager_trust_config google_ces_app google_cloud_ids_endpoint
      google_cloud_scheduler_job google_cloud_security_compliance_framework_deployment
      google_cloudbuildv2_connection google_cloudbuildv2_repository google_clouddeploy_automation
      google_clouddeploy_custom_target_type google_clouddeploy_deploy_policy google_compute_address
      google_compute_autoscaler google_compute_backend_bucket google_compute_backend_service
      google_compute_cross_site_network google_compute_disk google_compute_external_vpn_gateway
      google_compute_firewall google_compute_firewall_policy google_compute_forwarding_rule
      google_compute_global_address google_compute_global_forwarding_rule
      google_compute_global_network_endpoint_group google_compute_ha_vpn_gateway
      google_compute_health_check google_compute_http_health_check google_compute_https_health_check
      google_compute_image google_compute_instant_snapshot
      google_compute_interconnect_attachment_group google_compute_interconnect_group
      google_compute_network_attachment google_compute_network_endpoint_group
      google_compute_network_firewall_policy google_compute_node_group google_compute_node_template
      google_compute_organization_security_policy google_compute_packet_mirroring
      google_compute_public_delegated_prefix google_compute_region_autoscaler
      google_compute_region_backend_service google_compute_region_commitment
      google_compute_region_composite_health_check google_compute_region_health_aggregation_policy
      google_compute_region_health_check google_compute_region_health_source
      google_compute_region_instant_snapshot google_compute_region_network_endpoint_group
      google_compute_region_network_firewall_policy google_compute_region_security_policy
      google_compute_region_ssl_policy google_compute_region_target_http_proxy
      google_compute_region_target_https_proxy google_compute_region_target_tcp_proxy
      google_compute_region_url_map google_compute_reservation google_compute_resize_request
      google_compute_resource_policy google_compute_route google_compute_router
      google_compute_router_nat google_compute_service_attachment google_compute_ssl_policy
      google_compute_storage_pool google_compute_subnetwork google_compute_target_grpc_proxy
      google_compute_target_http_proxy google_compute_target_https_proxy
      google_compute_target_instance google_compute_target_ssl_proxy google_compute_target_tcp_proxy
      google_compute_url_map google_compute_vpn_gateway google_compute_vpn_tunnel
      google_compute_wire_group google_database_migration_service_connection_profile
      google_database_migration_service_migration_job google_dataplex_datascan
      google_dataplex_glossary google_dataproc_autoscaling_policy
      google_dataproc_gdc_service_instance google_dataproc_gdc_spark_application
      google_datastream_connection_profile google_developer_connect_account_connector
      google_developer_connect_connection google_developer_connect_git_repository_link
      google_dialogflow_environment google_discovery_engine_chat_engine
      google_discovery_engine_data_store google_discovery_engine_recommendation_engine
      google_discovery_engine_schema google_discovery_engine_search_engine
      google_edgecontainer_node_pool google_edgecontainer_vpn_connection
      google_edgenetwork_interconnect_attachment google_edgenetwork_network
      google_edgenetwork_subnet google_eventarc_enrollment google_eventarc_google_api_source
      google_eventarc_message_bus google_eventarc_pipeline google_eventarc_trigger
      google_firebase_app_hosting_backend google_firebase_app_hosting_build
      google_firebase_app_hosting_domain google_firebase_data_connect_service
      google_firestore_database google_gemini_code_repository_index
      google_gemini_code_tools_setting_binding
      google_gemini_data_sharing_with_google_setting_binding
      google_gemini_gemini_gcp_enablement_setting_binding google_gemini_logging_setting_binding
      google_gemini_release_channel_setting_binding google_gemini_repository_group
      google_gke_backup_backup_channel google_gke_backup_backup_plan
      google_gke_backup_restore_channel google_gke_backup_restore_plan google_gke_hub_membership
      google_gke_hub_membership_binding google_gke_hub_namespace google_gke_hub_scope
      google_gke_hub_scope_rbac_role_binding google_gkeonprem_bare_metal_admin_cluster
      google_gkeonprem_bare_metal_cluster google_gkeonprem_bare_metal_node_pool
      google_gkeonprem_vmware_admin_cluster google_gkeonprem_vmware_cluster
      google_gkeonprem_vmware_node_pool google_healthcare_pipeline_job
      google_hypercomputecluster_cluster google_iam_access_boundary_policy google_iam_deny_policy
      google_iam_folders_policy_binding google_iam_oauth_client
      google_iam_organizations_policy_binding google_iam_principal_access_boundary_policy
      google_iam_projects_policy_binding google_iam_workforce_pool
      google_iam_workforce_pool_provider google_iam_workforce_pool_provider_key
      google_iam_workforce_pool_provider_scim_tenant google_iam_workload_identity_pool_namespace
      google_iam_workload_identity_pool_provider google_integration_connectors_endpoint_attachment
      google_integration_connectors_managed_zone google_kms_key_handle
      google_kms_key_ring_import_job google_logging_linked_dataset google_looker_instance
      google_managed_kafka_acl google_managed_kafka_connector google_managed_kafka_topic
      google_memcache_instance google_migration_center_group google_migration_center_preference_set
      google_netapp_host_group google_netapp_storage_pool google_netapp_volume_snapshot
      google_network_connectivity_destination google_network_connectivity_internal_range
      google_network_connectivity_multicloud_data_transfer_config
      google_network_connectivity_policy_based_route google_network_connectivity_regional_endpoint
      google_network_connectivity_service_connection_policy google_network_connectivity_spoke
      google_network_management_connectivity_test
      google_network_management_organization_vpc_flow_logs_config
      google_network_management_vpc_flow_logs_config google_network_security_address_group
      google_network_security_authz_policy google_network_security_backend_authentication_config
      google_network_security_client_tls_policy
      google_network_security_firewall_endpoint_association
      google_network_security_gateway_security_policy
      google_network_security_gateway_security_policy_rule
      google_network_security_intercept_deployment
      google_network_security_intercept_deployment_group
      google_network_security_intercept_endpoint_group google_network_security_mirroring_deployment
      google_network_security_mirroring_deployment_group google_network_security_mirroring_endpoint
      google_network_security_mirroring_endpoint_group google_network_security_security_profile
      google_network_security_security_profile_group google_network_security_server_tls_policy
      google_network_security_tls_inspection_policy google_network_security_url_lists
      google_network_services_authz_extension google_network_services_edge_cache_keyset
      google_network_services_edge_cache_origin google_network_services_edge_cache_service
      google_network_services_endpoint_policy google_network_services_gateway
      google_network_services_grpc_route google_network_services_http_route
      google_network_services_lb_edge_extension google_network_services_lb_route_extension
      google_network_services_lb_traffic_extension google_network_services_mesh
      google_network_services_multicast_consumer_association
      google_network_services_multicast_domain google_network_services_multicast_domain_activation
      google_network_services_multicast_domain_group
      google_network_services_multicast_group_consumer_activation
      google_network_services_multicast_group_producer_activation
      google_network_services_multicast_group_range
      google_network_services_multicast_group_range_activation
      google_network_services_multicast_producer_association google_network_services_service_binding
      google_network_services_tcp_route google_network_services_tls_route
      google_network_services_wasm_plugin google_notebooks_environment google_notebooks_runtime
      google_oracle_database_autonomous_database google_oracle_database_cloud_exadata_infrastructure
      google_oracle_database_cloud_vm_cluster google_oracle_database_db_system
      google_oracle_database_exadb_vm_cluster google_oracle_database_exascale_db_storage_vault
      google_os_config_os_policy_assignment google_os_config_v2_policy_orchestrator
      google_os_config_v2_policy_orchestrator_for_folder
      google_os_config_v2_policy_orchestrator_for_organization google_privateca_ca_pool
      google_privateca_certificate_template google_privileged_access_manager_entitlement
      google_redis_instance google_secure_source_manager_branch_rule
      google_secure_source_manager_hook google_secure_source_manager_repository
      google_securityposture_posture google_securityposture_posture_deployment google_sql_database
      google_sql_source_representation_instance google_vector_search_collection
      google_vertex_ai_deployment_resource_pool google_vertex_ai_endpoint
      google_vertex_ai_feature_group_feature google_vertex_ai_feature_online_store
      google_vmwareengine_datastore google_vmwareengine_external_access_rule
      google_vmwareengine_external_address google_vmwareengine_network_peering
      google_vmwareengine_network_policy google_workstations_workstation
      google_workstations_workstation_cluster google_workstations_workstation_config`},{naming:"unique",isWhole:!0,types:{google_colab_notebook_execution:{namedBy:["notebook_execution_job_id"]},google_colab_runtime_template:{namedBy:["name"]},google_compute_instance_template:{namedBy:["name"]},google_compute_network:{lateSteps:[{argument:"delete_default_routes_on_create",does:"delete the default routes"}]},google_compute_region_ssl_certificate:{namedBy:["name"]},google_compute_ssl_certificate:{namedBy:["name"]},google_contact_center_insights_qa_scorecard_revision:{namedBy:["qa_scorecard_revision_id"]},google_container_cluster:{lateSteps:[{argument:"remove_default_node_pool",does:"delete the default node pool"}]},google_container_node_pool:{namedBy:["name"]},google_dataplex_aspect_type:{namedBy:["aspect_type_id"]},google_dataplex_entry_group:{namedBy:["entry_group_id"]},google_dataplex_entry_type:{namedBy:["entry_type_id"]},google_dataplex_task:{namedBy:["task_id"]},google_dataproc_batch:{namedBy:["batch_id"]},google_filestore_instance:{lateSteps:[{argument:"desired_replica_state",startsWith:"PAUSED",does:"pause the replica"}]},google_network_security_intercept_endpoint_group_association:{namedBy:["intercept_endpoint_group_association_id"]},google_network_security_mirroring_endpoint_group_association:{namedBy:["mirroring_endpoint_group_association_id"]},google_sql_database_instance:{importId:"projects/{project}/instances/{name}",namedBy:["name"],lateSteps:[{argument:"database_version",startsWith:"MYSQL",does:"delete the root user, which has no password"},{argument:"clone",does:"give the copy its own settings"},{argument:"point_in_time_restore_context",does:"give the copy its own settings"},{argument:"restore_backup_context",does:"restore a backup"},{argument:"backupdr_backup",does:"restore a backup"}]},google_storage_batch_operations_job:{namedBy:["job_id"]},google_vertex_ai_feature_group:{namedBy:["name"]},google_vertex_ai_feature_online_store_featureview:{namedBy:["name"]},google_vertex_ai_featurestore:{namedBy:["name"]}}},{naming:"unique",isReadyAtOnce:!0,types:`
      google_access_context_manager_access_level_condition google_bigquery_dataset_access
      google_cloud_asset_folder_feed google_parameter_manager_regional_parameter_version`},{naming:"unique",types:`
      google_access_context_manager_egress_policy google_access_context_manager_ingress_policy
      google_access_context_manager_service_perimeter_dry_run_egress_policy
      google_access_context_manager_service_perimeter_dry_run_ingress_policy
      google_access_context_manager_service_perimeter_dry_run_resource
      google_access_context_manager_service_perimeter_egress_policy
      google_access_context_manager_service_perimeter_ingress_policy
      google_access_context_manager_service_perimeter_resource google_apigee_nat_address
      google_bigquery_table google_cloud_run_domain_mapping google_cloud_run_service
      google_cloud_tasks_queue google_cloudbuild_bitbucket_server_config google_compute_interconnect
      google_compute_interconnect_attachment google_compute_public_advertised_prefix
      google_compute_region_disk google_compute_router_peer google_deployment_manager_deployment
      google_firestore_user_creds google_iam_oauth_client_credential
      google_iam_workforce_pool_provider_scim_token google_iam_workload_identity_pool
      google_iam_workload_identity_pool_managed_identity google_integration_connectors_connection
      google_netapp_kmsconfig google_notebooks_instance google_storage_insights_dataset_config`},{naming:"unique",types:{google_project:"{project_id}",google_vertex_ai_featurestore_entitytype:{namedBy:["name"]},google_vertex_ai_featurestore_entitytype_feature:{namedBy:["name"]}}},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:`
      google_bigquery_bi_reservation google_data_lineage_config google_discovery_engine_acl_config
      google_eventarc_google_channel_config google_firebase_app_check_app_attest_config
      google_firebase_app_check_play_integrity_config
      google_firebase_app_check_recaptcha_enterprise_config
      google_firebase_app_check_recaptcha_v3_config google_firebase_app_check_service_config
      google_iap_settings google_logging_folder_settings google_logging_organization_settings
      google_storage_bucket_object google_storage_control_folder_intelligence_config
      google_storage_control_organization_intelligence_config
      google_storage_control_project_intelligence_config`},{naming:"put",isWhole:!0,types:`
      google_apigee_control_plane_access google_app_engine_application_url_dispatch_rules
      google_app_engine_service_network_settings google_app_engine_service_split_traffic
      google_apphub_boundary google_chronicle_rule_deployment google_compute_instance_settings
      google_compute_network_peering_routes_config google_compute_preview_feature
      google_discovery_engine_cmek_config google_dns_record_set
      google_firebase_app_hosting_default_domain google_firebase_app_hosting_traffic
      google_folder_access_approval_settings google_kms_autokey_config
      google_kms_project_autokey_config google_memorystore_instance_desired_user_created_endpoints
      google_model_armor_floorsetting google_network_connectivity_group
      google_organization_access_approval_settings google_project_access_approval_settings
      google_project_service google_redis_cluster_user_created_connections
      google_resource_manager_capability google_vertex_ai_cache_config
      google_vertex_ai_rag_engine_config google_vmwareengine_subnet`},{naming:"put",isReadyAtOnce:!0,types:"google_firebase_app_check_device_check_config"},{naming:"generated",isWhole:!0,isReadyAtOnce:!0,types:"google_monitoring_alert_policy google_monitoring_group"},{naming:"generated",isWhole:!0,types:`
      google_monitoring_notification_channel google_monitoring_uptime_check_config
      google_secret_manager_secret_version google_vertex_ai_index google_vertex_ai_index_endpoint
      google_vertex_ai_reasoning_engine google_vertex_ai_tensorboard`},{naming:"generated",types:"google_service_account_key"},{isWhole:!0,isReadyAtOnce:!0,types:`
      google_apigee_api_deployment google_apigee_env_references google_apigee_flowhook
      google_apigee_sharedflow_deployment google_apigee_sync_authorization
      google_app_engine_firewall_rule google_billing_budget google_billing_project_info
      google_binary_authorization_policy google_ces_app_root_agent_association google_ces_deployment
      google_chronicle_dashboard_chart google_chronicle_data_table_row
      google_chronicle_native_dashboard google_cloud_identity_group_membership
      google_contact_center_insights_analysis_rule google_contact_center_insights_qa_question
      google_contact_center_insights_view google_container_analysis_occurrence
      google_data_catalog_policy_tag google_data_catalog_tag google_data_catalog_taxonomy
      google_data_loss_prevention_deidentify_template google_data_loss_prevention_discovery_config
      google_data_loss_prevention_inspect_template google_data_loss_prevention_job_trigger
      google_data_loss_prevention_stored_info_type google_dataform_folder
      google_dataform_team_folder google_dataplex_entry google_dialogflow_agent
      google_dialogflow_conversation_profile google_dialogflow_cx_agent
      google_dialogflow_cx_entity_type google_dialogflow_cx_generator google_dialogflow_cx_page
      google_dialogflow_cx_playbook google_dialogflow_cx_test_case google_dialogflow_cx_tool_version
      google_dialogflow_cx_webhook google_dialogflow_entity_type google_dialogflow_fulfillment
      google_dialogflow_intent google_discovery_engine_serving_config
      google_discovery_engine_user_store google_discovery_engine_widget_config
      google_document_ai_processor google_document_ai_processor_default_version
      google_document_ai_schema google_document_ai_warehouse_document_schema
      google_essential_contacts_contact google_firebase_app_check_debug_token
      google_firebase_app_check_resource_policy google_firebase_remote_config_remote_config
      google_firestore_backup_schedule google_iap_brand google_identity_platform_tenant
      google_integrations_client google_kms_crypto_key_version google_logging_metric
      google_monitoring_dashboard google_monitoring_metric_descriptor google_org_policy_policy
      google_scc_event_threat_detection_custom_module google_scc_folder_custom_module
      google_scc_management_folder_security_health_analytics_custom_module
      google_scc_management_organization_event_threat_detection_custom_module
      google_scc_management_organization_security_health_analytics_custom_module
      google_scc_management_project_security_health_analytics_custom_module
      google_scc_organization_custom_module google_scc_project_custom_module google_scc_source
      google_scc_v2_organization_source google_site_verification_owner
      google_site_verification_web_resource google_spanner_backup_schedule
      google_storage_bucket_access_control google_storage_default_object_access_control
      google_storage_folder google_storage_insights_report_config google_storage_managed_folder
      google_storage_object_access_control`},{isWhole:!0,types:`
      google_access_context_manager_access_level google_access_context_manager_access_levels
      google_access_context_manager_access_policy
      google_access_context_manager_gcp_user_access_binding
      google_access_context_manager_service_perimeter
      google_access_context_manager_service_perimeters google_active_directory_domain_trust
      google_apigee_addons_config google_apigee_envgroup_attachment
      google_apigee_environment_addons_config google_apigee_environment_api_revision_deployment
      google_apigee_instance_attachment google_apigee_organization
      google_app_engine_flexible_app_version google_app_engine_standard_app_version
      google_bigquery_analytics_hub_listing_subscription google_chronicle_retrohunt
      google_chronicle_rule google_cloud_identity_group google_cloudbuild_trigger
      google_compute_attached_disk google_compute_backend_bucket_signed_url_key
      google_compute_backend_service_signed_url_key google_compute_disk_resource_policy_attachment
      google_compute_firewall_policy_association google_compute_firewall_policy_rule
      google_compute_global_network_endpoint google_compute_instance_group_membership
      google_compute_instance_group_named_port google_compute_managed_ssl_certificate
      google_compute_network_endpoint google_compute_network_firewall_policy_association
      google_compute_network_firewall_policy_rule
      google_compute_organization_security_policy_association
      google_compute_organization_security_policy_rule google_compute_per_instance_config
      google_compute_project_cloud_armor_tier google_compute_project_metadata_item
      google_compute_region_disk_resource_policy_attachment google_compute_region_network_endpoint
      google_compute_region_network_firewall_policy_association
      google_compute_region_network_firewall_policy_rule google_compute_region_per_instance_config
      google_compute_region_security_policy_rule google_compute_resource_policy_attachment
      google_compute_router_nat_address google_compute_router_route_policy
      google_compute_security_policy_rule google_compute_snapshot google_compute_snapshot_settings
      google_compute_target_pool google_contact_center_insights_encryption_spec
      google_dataproc_session_template google_dialogflow_cx_environment
      google_dialogflow_cx_security_settings google_dialogflow_cx_version google_dialogflow_version
      google_discovery_engine_data_connector google_discovery_engine_sitemap
      google_discovery_engine_target_site google_firestore_field google_firestore_index
      google_gke_hub_fleet google_monitoring_monitored_project google_os_login_ssh_public_key
      google_project_usage_export_bucket google_spanner_instance_config google_sql_user
      google_tags_location_tag_binding google_tags_tag_binding google_tags_tag_key
      google_tags_tag_value google_vertex_ai_dataset google_vertex_ai_index_endpoint_deployed_index
      google_workflows_workflow`},{isReadyAtOnce:!0,types:`
      google_iap_client google_kms_secret_ciphertext google_storage_hmac_key`}],k=[{naming:"unique",isWhole:!0,status:{attribute:"current_status",ready:["RUNNING"]},types:"google_compute_instance"},{status:{attribute:"state",ready:["RUNNING"],failed:["ERROR","DEGRADED"],deleting:["STOPPING"]},types:{google_container_attached_cluster:{naming:"unique",isWhole:!0},google_container_aws_cluster:{},google_container_aws_node_pool:{},google_container_azure_cluster:{},google_container_azure_node_pool:{}}},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["RUNNING"],failed:["ERROR"],deleting:["DELETING"]},types:"google_edgecontainer_cluster"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],deleting:["DELETING"]},types:"google_vmwareengine_cluster google_vmwareengine_network"},{isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETED","PURGING"]},types:"google_vmwareengine_private_cloud"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"]},types:{google_workbench_instance:{lateSteps:[{argument:"desired_state",startsWith:"STOPPED",does:"stop it"}]}}},{naming:"unique",isWhole:!0,status:{attribute:"terminal_condition[0].state",ready:["CONDITION_SUCCEEDED"],failed:["CONDITION_FAILED"]},types:`
      google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool`},{naming:"unique",isWhole:!0,status:{attribute:"status",ready:["ACTIVE"],failed:["OFFLINE"],deleting:["DELETE_IN_PROGRESS"]},types:"google_cloudfunctions_function"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:"google_cloudfunctions2_function"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY"],failed:["FAILED"],deleting:["DELETING"]},types:`
      google_alloydb_backup google_alloydb_cluster google_alloydb_instance`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],deleting:["DELETING"]},types:{google_memorystore_instance:{},google_redis_cluster:{namedBy:["name"]}}},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY"]},types:{google_spanner_instance:{namedBy:["name"]},google_spanner_instance_partition:{}}},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],deleting:["DELETING"]},types:`
      google_managed_kafka_cluster google_managed_kafka_connect_cluster google_lustre_instance`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:"google_parallelstore_instance"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY"],failed:["INVALID"],deleting:["DELETING"]},types:"google_filestore_backup google_filestore_snapshot"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY"],failed:["ERROR"],deleting:["DELETING"]},types:`
      google_netapp_backup google_netapp_backup_policy google_netapp_backup_vault
      google_netapp_volume google_netapp_volume_quota_rule`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY","IN_USE"],failed:["ERROR"],deleting:["DELETING"]},types:"google_netapp_active_directory"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["ERROR"],deleting:["DELETING"]},types:`
      google_backup_dr_backup_vault google_dataproc_metastore_federation
      google_dataproc_metastore_service`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["AVAILABLE"],failed:["FAILED"],deleting:["TERMINATING"]},types:`
      google_oracle_database_odb_network google_oracle_database_odb_subnet`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["CREATED"],deleting:["DELETING"]},types:"google_storage_transfer_agent_pool"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["READY"],failed:["ERROR"],deleting:["DELETING"]},types:"google_vpc_access_connector"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["CREATED"],failed:["FAILED","FAILED_TO_DELETE"],deleting:["DELETING"],gone:["DELETED"]},types:`
      google_database_migration_service_private_connection google_datastream_private_connection`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:{google_network_connectivity_hub:{namedBy:["name"]}}},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],deleting:["DELETING"]},types:`
      google_network_security_firewall_endpoint google_secure_source_manager_instance`},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["RUNNING"],failed:["ERROR"],deleting:["DELETING"]},types:"google_beyondcorp_security_gateway"},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE"],failed:["FAILED"],deleting:["DELETING"]},types:{google_apihub_api_hub_instance:{namedBy:["api_hub_instance_id"]}}},{naming:"unique",isWhole:!0,status:{attribute:"state",ready:["ACTIVE","RUNNING"],failed:["FAILED"],deleting:["DELETING"]},types:"google_data_fusion_instance"},{isStatusMisleading:!0,types:{google_spanner_database:{},google_netapp_volume_replication:{naming:"unique"}}},{isStatusMisleading:!0,types:{google_bigquery_capacity_commitment:{naming:"unique",namedBy:["capacity_commitment_id"]},google_bigquery_reservation_assignment:{},google_certificate_manager_certificate_map_entry:{naming:"unique"},google_developer_connect_insights_config:{naming:"unique"},google_eventarc_channel:{naming:"unique"},google_transcoder_job:{naming:"generated"}}}],L=[{status:{attribute:"status",ready:["running"],failed:["failed"],deleting:["deleting"]},types:"ibm_is_instance ibm_is_bare_metal_server"},{isWhole:!0,status:{attribute:"status",ready:["healthy"],deleting:["deleting"]},types:"ibm_is_instance_group"},{status:{attribute:"status",ready:["available"],failed:["failed"],deleting:["deleting"]},types:{ibm_is_image:{},ibm_is_share_snapshot:{isWhole:!0}}},{isWhole:!0,status:{attribute:"status",ready:["available"],failed:["failed"]},types:"ibm_is_volume"},{isWhole:!0,status:{attribute:"status",ready:["attached"],deleting:["detaching","deleting"]},types:"ibm_is_instance_volume_attachment"},{status:{attribute:"lifecycle_state",ready:["stable"],failed:["failed","suspended"],deleting:["deleting"]},types:{ibm_is_dedicated_host:{isWhole:!0},ibm_is_placement_group:{isWhole:!0},ibm_is_share:{isWhole:!0},ibm_is_share_mount_target:{},ibm_is_snapshot:{isWhole:!0},ibm_is_snapshot_consistency_group:{isWhole:!0}}},{isWhole:!0,status:{attribute:"status",ready:["ready"],failed:["failed"]},types:`
      ibm_code_engine_app ibm_code_engine_domain_mapping ibm_code_engine_function`},{isWhole:!0,status:{attribute:"status",ready:["active"],failed:["creation_failed"]},types:"ibm_code_engine_project"},{isWhole:!0,status:{attribute:"status",ready:["available"],failed:["failed"],deleting:["deleting"]},types:{ibm_is_floating_ip:{},ibm_is_public_gateway:{},ibm_is_subnet:{},ibm_is_vpc:{lateSteps:[{argument:"no_sg_acl_rules",does:"delete the rules of its default security group and network ACL"},{argument:"dns.resolver.type",startsWith:"delegated",does:"delegate its DNS resolver"}]},ibm_tg_gateway:{}}},{status:{attribute:"lifecycle_state",ready:["stable"],failed:["failed","suspended"],deleting:["deleting"]},types:{ibm_is_instance_network_attachment:{isWhole:!0},ibm_is_private_path_service_gateway:{},ibm_is_public_address_range:{isWhole:!0},ibm_is_subnet_reserved_ip:{isWhole:!0},ibm_is_virtual_endpoint_gateway:{isWhole:!0},ibm_is_vpc_dns_resolution_binding:{isWhole:!0},ibm_is_vpn_gateway:{isWhole:!0},ibm_is_vpn_server:{isWhole:!0},ibm_is_vpn_server_route:{isWhole:!0}}},{isWhole:!0,status:{attribute:"status",ready:["active"],failed:["failed"],deleting:["delete_pending"]},types:"ibm_is_lb ibm_is_lb_listener"},{isWhole:!0,status:{attribute:"provisioning_status",ready:["active"],failed:["failed"],deleting:["delete_pending"]},types:"ibm_is_lb_pool ibm_is_lb_pool_member"},{isWhole:!0,status:{attribute:"status",ready:["attached"],failed:["failed"],deleting:["deleting","detaching"]},types:"ibm_tg_connection ibm_tg_connection_rgre_tunnel"},{isWhole:!0,status:{attribute:"status",ready:["active"],failed:["failed"],gone:["removed"]},types:"ibm_cis"},{isStatusMisleading:!0,types:"ibm_database ibm_hpcs"},{isStatusMisleading:!0,types:`
      ibm_container_cluster ibm_container_vpc_alb ibm_container_vpc_alb_create
      ibm_container_vpc_cluster ibm_container_vpc_worker_pool ibm_container_worker_pool
      ibm_network_gateway ibm_pi_cloud_connection ibm_pi_instance ibm_resource_instance
      ibm_satellite_cluster`},{isStatusMisleading:!0,types:`
      ibm_is_bare_metal_server_action ibm_is_image_deprecate ibm_is_image_obsolete
      ibm_is_instance_action ibm_is_instance_group_manager_action ibm_pi_instance_action
      ibm_pi_network_security_group_action ibm_pi_volume_attach`},{isStatusMisleading:!0,types:"ibm_dl_virtual_connection"},{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:"ibm_container_bind_service ibm_container_ingress_secret_tls"},{naming:"unique",isWhole:!0,types:"ibm_container_alb_cert"}],W=[{naming:"put",types:`
      kubernetes_annotations kubernetes_config_map_v1_data kubernetes_default_service_account
      kubernetes_default_service_account_v1 kubernetes_env kubernetes_labels kubernetes_node_taint
      kubernetes_secret_v1_data`},{namedBy:["manifest.metadata.name"],types:"kubernetes_manifest"},{isReadyAtOnce:!1,types:"kubernetes_replication_controller kubernetes_replication_controller_v1"},{lateSteps:[{argument:"wait_for_default_service_account",does:"wait for its service account"}],types:"kubernetes_namespace kubernetes_namespace_v1"},{lateSteps:[{argument:"type",startsWith:"kubernetes.io/service-account-token",does:"wait for its token"}],types:"kubernetes_secret kubernetes_secret_v1"},{naming:void 0,isWhole:!1,isReadyAtOnce:!1,types:`
      kubernetes_certificate_signing_request kubernetes_certificate_signing_request_v1
      kubernetes_token_request_v1`},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:"kubectl_manifest"},{naming:"unique",isPutWith:"upgrade_install",isWhole:!0,isReplaceable:!0,types:"helm_release"}],m=[{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:"local_file local_sensitive_file"},{types:{github_repository:"{name}"}}],c=[{naming:"unique",isWhole:!0,isReadyAtOnce:!0,types:{vault_auth_backend:"{path|type}",vault_mount:"{path}"}},{naming:"unique",isReadyAtOnce:!0,types:{vault_jwt_auth_backend:"{path}"}},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:`
      vault_ad_secret_role vault_alicloud_auth_backend_role vault_audit_request_header
      vault_aws_auth_backend_cert vault_aws_auth_backend_client
      vault_aws_auth_backend_config_identity vault_aws_auth_backend_identity_whitelist
      vault_aws_auth_backend_role vault_aws_auth_backend_roletag_blacklist
      vault_aws_auth_backend_sts_role vault_aws_secret_backend_role vault_azure_auth_backend_role
      vault_azure_secret_backend_role vault_cert_auth_backend_role vault_consul_secret_backend_role
      vault_database_secret_backend_role vault_gcp_auth_backend_role
      vault_gcp_secret_impersonated_account vault_generic_secret vault_github_team vault_github_user
      vault_identity_entity_policies vault_identity_group_policies vault_identity_oidc
      vault_identity_oidc_assignment vault_identity_oidc_key_allowed_client_id
      vault_identity_oidc_provider vault_identity_oidc_role vault_identity_oidc_scope
      vault_kmip_secret_role vault_kubernetes_auth_backend_config vault_kubernetes_auth_backend_role
      vault_kubernetes_secret_backend_role vault_kv_secret vault_kv_secret_backend_v2
      vault_ldap_auth_backend_group vault_ldap_auth_backend_user
      vault_ldap_secret_backend_dynamic_role vault_mfa_duo vault_mfa_okta vault_mfa_pingid
      vault_mfa_totp vault_mongodbatlas_secret_backend vault_mongodbatlas_secret_role
      vault_nomad_secret_role vault_oci_auth_backend_role vault_okta_auth_backend_group
      vault_okta_auth_backend_user vault_pki_secret_backend_config_acme
      vault_pki_secret_backend_config_auto_tidy vault_pki_secret_backend_config_cluster
      vault_pki_secret_backend_config_cmpv2 vault_pki_secret_backend_config_est
      vault_pki_secret_backend_config_issuers vault_pki_secret_backend_config_scep
      vault_pki_secret_backend_config_urls vault_pki_secret_backend_crl_config
      vault_pki_secret_backend_role vault_quota_lease_count vault_quota_rate_limit
      vault_rabbitmq_secret_backend_role vault_raft_autopilot vault_raft_snapshot_agent_config
      vault_saml_auth_backend_role vault_scep_auth_backend_role vault_ssh_secret_backend_role
      vault_terraform_cloud_secret_role vault_token_auth_backend_role vault_transform_alphabet
      vault_transform_role vault_transform_template vault_transform_transformation`},{naming:"put",isWhole:!0,isReadyAtOnce:!0,types:{vault_kv_secret_v2:{lateSteps:[{argument:"custom_metadata",does:"write its metadata"}]},vault_policy:"{name}"}},{naming:"put",isReadyAtOnce:!0,types:"vault_approle_auth_backend_role vault_jwt_auth_backend_role"},{naming:"generated",types:`
      vault_approle_auth_backend_role_secret_id vault_pki_secret_backend_cert vault_token`}],n=[...[u,f,w,z,k].flat(),...[A,L,W,m,c].flat()],d=[[/^azurerm_/,{naming:"unique"}],[/^google_\w+_iam_(?:member|binding|policy|audit_config)$/,{naming:"put",namedBy:[],isWhole:!0,isReadyAtOnce:!0}],[/^kubernetes_/,{naming:"unique",namedBy:["metadata.name"],isWhole:!0,isReadyAtOnce:!0}]];let I;function h(a){I??=new Map(n.flatMap(P));const e=I.get(a),[,_]=d.find(([t])=>t.test(a))??[];return{..._,...e?.naming&&{namedBy:[]},...e}}r(h,"builtInRecordOf");class D{static{r(this,"Records")}own;constructor(e=[]){this.own=e}of(e){return this.own.filter(_=>_.type.test(e)).reduceRight((_,{record:t})=>({..._,...t}),h(e))}namingOf(e){const _=this.of(e.type),{naming:t,isPutWith:o}=_;if(t!==void 0)return Y(_,e)?o!==void 0&&F(e,o)?"put":t:"generated"}lateStepsOf({type:e,values:_,unknown:t}){return(this.of(e).lateSteps??[]).filter(({argument:o,startsWith:s})=>{if(o===void 0||(0,v.ET)(t,o)||(0,v.I0)(t,o).some(T.wV))return!0;const l=(0,v.I0)(_,o).filter(v.vM);return s===void 0?l.length>0:l.flatMap(g=>g===!0?"true":(0,y.TM)(g)).some(g=>g.toLowerCase().startsWith(s.toLowerCase()))})}}function F({values:a,unknown:e},_){return(0,v.ET)(e,_)||(0,v.I0)(a,_).some(v.vM)}r(F,"maySet");function Y({namedBy:a,importId:e},_){const{values:t,unknown:o}=_,s=r(g=>!(0,v.ET)(o,g)&&(0,v.I0)(t,g).some(v.vM),"isGiven"),l=r(g=>Object.hasOwn(t,g)||(0,y.fK)(o,g)===!0,"exists");return a?a.every(s):e!==void 0?(0,N.bz)(e,_)!==void 0:["name",...[...(0,y.LU)(t),...(0,y.LU)(o)].flatMap(([g])=>/^(.+)_prefix$/.exec(String(g))?.[1]??[])].filter(l).every(s)}r(Y,"isNamed");var B=i(58773),V=i(41530),ee=i(56411);function Le(a,e){const _=e.some(({type:g})=>g==="plan-completed"||g==="plan-cut-short"),[t,o]=[new Set,new Set],s=new Set;for(const g of e)g.type==="found-kept"&&g.isSpared&&s.add(g.address),g.type==="found-done"&&t.add(`${!g.deposed} ${g.address}`),g.type==="operation-ended"&&g.outcome==="complete"&&!_&&o.add(`${g.action} ${g.address}`);const l=a.changes.map(g=>{const{action:x,address:j,reason:M}=g;return x==="replace"&&s.has(j)?{...g,done:!1,kept:!0}:t.has(`${M!=="deposed"} ${j}`)?{...g,done:!0,earlier:!0}:o.has(`${x==="replace"?"create":x} ${j}`)?{...g,done:!0}:g}),p=l.filter(g=>g.kept).length;return{...a,changes:l,toAdd:a.toAdd-p,toDestroy:Math.max(0,a.toDestroy-p)}}r(Le,"withProgress");var ge=i(87776),me=i(75380),de=i(25776),_e=i(99926),We=i(97004);const Re={fate:"Terraform had not ended it when this was written.",next:"Waits for the lock, then plans from what Terraform has saved."},qe=r(({rule:a,message:e})=>/^terraform-(interrupted|provider-crash)$/.test(a)||/': signal: (killed|interrupt)\. Output/.test(e),"isOfInterrupt"),Se={class:"transient",rule:me.N,status:"left",reason:"The run was interrupted while this was under way.",refusal:null,nextStep:null,lastingFix:null};function Me(a){const e=a.find(R=>R.type==="run-started"),_=a.findLast(R=>R.type==="run-ended");if(!e||!_)throw new Error("The ledger is not that of a whole run.");const{stop:t}=_,o=Pe(a).map(R=>Ge(R,t)),s=(0,_e.wq)(a),l=["test","apply","plan","init"].map(R=>s.map(q=>(0,ge.U)(q,R)).reduce((q,Z)=>q+Math.max(0,Z-1))),{engine:p,providers:g,predictions:x,notices:j,outputs:M}=Ne(a),C=s.map(je).map((R,q)=>R&&q>0?(0,_e.jP)(R):R),Q=s.flatMap((R,q)=>(0,_e.gV)(R,C[q]??null)),U=C.reduce((R,q)=>R&&q?(0,_e.xH)(R,q):R),X=(0,de.JA)(a);return{version:me.A,command:e.command,label:e.label,workingDirectory:e.workingDirectory,outcome:t?"failed":o.length>0?"recovered":"clean",stop:t,attempts:l.find(R=>R>0)??0,startedAt:new Date(e.at).toISOString(),seconds:we((_.at-e.at)/1e3),engine:p,providers:g,plan:U,stages:Q,stacks:X,predictions:x,failures:o,notices:j,warnings:(0,We.n)(a),outputs:Object.fromEntries(M),inFlight:t?Ce(a):[],unsavedState:Be(a),...(0,de.vA)(X,a,e.command==="run")}}r(Me,"recordOf");function Be(a){const _=a.slice(a.findLastIndex(({type:o})=>o==="state-pushed")+1).flatMap(o=>o.type==="state-unsaved"?[o.offered]:[]);return(a.some(({type:o})=>o==="suite-started")?_:_.slice(-1)).filter(Boolean).join(`
`)||null}r(Be,"unsavedIn");function pe(a){if(a.type==="notice")return{level:a.level,text:a.text};if(a.type==="output-withheld")return{level:"warning",text:`The output "${a.name}" holds a secret, so it is left out.`}}r(pe,"noticeOf");function Ne(a){const e={engine:null,providers:{},predictions:[]},_=new Map;for(const o of a)o.type==="engine-found"&&(e.engine=o.engine),o.type==="providers-found"&&Object.assign(e.providers,o.providers),o.type==="conflict-predicted"&&e.predictions.push(o.prediction),o.type==="output-found"&&_.set(o.name,o.value);const t=a.flatMap(o=>pe(o)??[]);return{...e,outputs:_,notices:(0,V.h)(t,({text:o})=>o)}}r(Ne,"factsOf");function je(a){const e=a.reduce((_,t)=>t.type==="plan-adopted"?t.plan:t.type==="plan-cut-short"&&_?{..._,...t.listing}:t.type!=="plan-completed"||!_?_:{..._,changes:_.changes.map(o=>({...o,done:!0}))},null);return e&&Le(e,a)}r(je,"planOf");function Ce(a){const e=a.flatMap(s=>s.type==="left-in-flight"?s.operations:[]),_=new Map;for(const s of a)(s.type==="command-started"||s.type==="left-in-flight")&&_.clear(),s.type==="operation-ended"&&_.delete(s.address),s.type==="operation-begun"&&s.action!=="read"&&_.set(s.address,{address:s.address,action:s.action,...Re});const t=a.some(({type:s})=>s==="suite-started"),o=[...e,..._.values()];return t?o:[...new Map(o.map(s=>[s.address,s])).values()]}r(Ce,"inFlightOf");function Pe(a){const e=new Map,_=new Set;let t=!1;const o=new Set;for(const s of a)if(t||=s.type==="run-interrupted",s.type==="failure-seen"&&t&&qe(s)&&o.add(s.id),s.type==="command-started"&&_.clear(),!(s.type==="failure-seen"&&_.has(s.id))){if(s.type==="failure-seen"&&_.add(s.id),s.type==="failure-relayed")e.set(s.id,s.entry);else if("phase"in s&&"id"in s){const l=e.get(s.id)??$e(s);e.set(s.id,{...l,...Fe(s,l)})}}return[...e].map(([s,l])=>o.has(s)?{...l,...Se}:l)}r(Pe,"failuresOf");function $e({address:a,phase:e}){return{address:a,resourceType:null,class:"unknown",rule:"",reason:"",message:"",phase:e,location:null,occurrences:0,evidence:[],status:"left",recovery:null,actions:[],seconds:0,refusal:null,warning:null,nextStep:null,lastingFix:null}}r($e,"blankEntry");function Fe(a,e){switch(a.type){case"failure-seen":{const{resourceType:_,rule:t,reason:o,message:s,location:l,effect:p}=a;return{...{resourceType:_,class:a.class,rule:t,reason:o,message:s,location:l},...p&&{effect:p},occurrences:e.occurrences+1,status:"left"}}case"failure-judged":{const{reason:_,evidence:t,lastingFix:o,nextStep:s=null,forbidsRerun:l}=a;return{...{class:a.class,reason:_,evidence:t,lastingFix:o,nextStep:s},...l&&{forbidsRerun:l}}}case"rerun-forbidden":return{forbidsRerun:!0};case"stack-named":return{stack:a.stack};case"test-named":return{test:a.test,evidence:[`It failed in ${a.test}.`,...e.evidence]};case"evidence-added":return{evidence:[...new Set([...e.evidence,...a.evidence])]};case"differences-found":return{differences:(0,V.h)([...e.differences??[],...a.differences],_=>_.path)};case"recovery-begun":return{recovery:a.recovery};case"step-taken":return{actions:[...e.actions,a.text]};case"time-spent":return{seconds:e.seconds+a.seconds};case"caveat-found":{const{warning:_=e.warning,lastingFix:t=e.lastingFix}=a;return{warning:_,lastingFix:t,...a.caution&&{caution:a.caution}}}case"failure-recovered":return{status:"recovered"};case"failure-left":return{refusal:a.refusal,nextStep:null};case"failure-stopped":{const{refusal:_,nextStep:t}=a,s=["wait-timeout","needs-replan","permanent"].includes(e.class)&&!e.lastingFix?.snippet,p=e.lastingFix?.text===t?.text||s&&t?null:e.lastingFix;return{status:"stopped",refusal:_,nextStep:t,lastingFix:p}}}}r(Fe,"changeOf");function Ge(a,e){const _={...a,seconds:we(a.seconds)};if(!e||a.status==="recovered")return{...(0,ee.c)(_,["caution","forbidsRerun"]),status:"recovered",refusal:null,nextStep:null};const t=e.kind==="failure"?"Another failure ended the run first.":e.message;return{..._,refusal:a.refusal??t}}r(Ge,"settle");function we(a){return Math.round(a*10)/10}r(we,"roundSeconds");var Ue=i(26816),ae=i(7411),oe=i(15240);const ye=/(?<=^|[`"])terraform (?=(?:apply|force-unlock|import|init|providers|state|untaint|validate)\b)/gm,Ve=/^(adopt|keep): \|\n/,Ke=/^replace:/;function Ye(a,e){if(a.command==="run"||a.command==="test")return a;const _=r(t=>t&&se(t,e),"placed");return{...a,failures:a.failures.map(t=>t.stack!==void 0?t:{...t,nextStep:_(t.nextStep),lastingFix:_(t.lastingFix),...t.caution&&{caution:se(t.caution,e)}}),predictions:a.predictions.map(t=>t.stack===void 0?{...t,nextStep:_(t.nextStep)}:t)}}r(Ye,"withPlacedAdvice");function se({text:a,snippet:e,alternative:_},t){const o=r(()=>Je(t),"command"),s=r(l=>e?.language==="yaml"?Qe(l,t):l.replace(ye,o),"code");return{text:a.replace(ye,o).replace('as "restore-state"',l=>l+He(t)),...e&&{snippet:{...e,code:s(e.code)}},..._&&{alternative:se(_,t)}}}r(se,"placeAdvice");function He({directory:a,stack:e}){return e?.isUnit&&e.name!=="."?` with "working-directory: ${a}"`:""}r(He,"inUnit");function Je({engine:a,directory:e,workspace:_="default",stack:t}){const o=_==="default"?"":`TF_WORKSPACE=${(0,oe.r7)(_)} `;return t?.isUnit?`${o}terragrunt run --working-dir ${(0,oe.r7)(e)} -- `:`${o}${a} ${e==="."?"":`-chdir=${(0,oe.r7)(e)} `}`}r(Je,"commandIn");function Qe(a,{directory:e,stack:_}){return!_||_.name==="."||_.name.startsWith("/")?a:Ve.test(a)?a.replace(/^ +(?=\S)/gm,o=>`${o}${_.name}:`):_.isUnit&&Ke.test(a)?`working-directory: ${JSON.stringify(e)}
${a}`:a}r(Qe,"placeInputs");var fe=i(44900),Xe=i(81021),he=i(84),G=i(87663),ie=i(67253),be=i(83844);const K=String.raw`[\p{ID_Start}_][\p{ID_Continue}-]{0,255}`,ne=String.raw`\[(?:\d+|"(?:[^"\\\n]|\\.){0,500}"|\\"[^"\n]{0,500}")\]`,Ze=new RegExp(`(${K})(${ne})?`,"gu"),e_=new RegExp(String.raw`(?<![\p{ID_Continue}])${K}(?:${ne})?(?:\.${K}(?:${ne})?){0,63}`,"gu"),ve=new RegExp(String.raw`(?:\x1b\[\d+m)* (?:will (?:be|no longer)|must be|is tainted|has (?:changed|moved|been)|\((?:deposed object|\w+-exec\)))|`+String.raw`: (?:Still |Creat|Modif|Destr|Read|Refresh|Import|Prepar|Provision|Open|Clos|Drift|Plan to|\(\w+-exec\))`,"y"),__=new RegExp([`\\b(?:resource|data|ephemeral|action) "[a-z][\\w-]*" "${K}"`,`\\bin module "${K}"|\\bmodule "${K}" \\{`,String.raw`\b(?:terraform|tofu) (?:-chdir|init|plan|apply|destroy|import|untaint|state|force-unlock|validate|providers)\b`,String.raw`\bterraform\.(?:tfvars|tfstate|lock\.hcl|io)\b`].join("|"),"gu");class a_{static{r(this,"PublicAddresses")}addresses=new Set;pairs=new Set;types=new Set;add(e){if(this.addresses.has(e))return;this.addresses.add(e);for(const{bare:t,keyed:o}of ke(e))this.pairs.add(t).add(o);const _=(0,be.pn)(e)?.resource?.type;_?.includes("_")&&this.types.add(_)}list(){return[...this.addresses]}include(e){return this.list().some(_=>_.includes(e))}find(e){const _=(0,ie.th)(__,e).map(ce);for(const t of(0,ie.th)(e_,e)){const{0:o,index:s}=t;if(this.types.has(o)&&_.push(ce(t)),!!o.includes(".")){if(ve.lastIndex=s+o.length,this.addresses.has(o)||ve.test(e)&&(0,be.pn)(o)){_.push(ce(t));continue}for(const{start:l,bare:p,keyed:g}of ke(o)){const x=[g,p].find(j=>this.pairs.has(j.replaceAll('\\"','"')));x&&_.push([s+l,s+l+x.length])}}}return _}}function ke(a){const e=(0,ie.th)(Ze,a);return e.slice(1).map(({0:_,1:t="",index:o},s)=>{const l=e[s]?.index??0,p=r(g=>a.slice(l,o+g),"upTo");return{start:l,bare:p(t.length),keyed:p(_.length)}})}r(ke,"pairsOf");function ce({0:a,index:e}){return[e,e+a.length]}r(ce,"spanOf");const t_=/^( +(?:id|name|namespace) += ".*")$/m,r_=/^[\w./-]+$/,te=1<<18,o_=`
[The rest of this text is left out: there was no time to search it for secrets.]`;class s_{static{r(this,"Secrets")}log;addresses=new a_;all=new G.pO;credentials=new G.pO;shortCredentials=new G.pO;namesOf=r(()=>[],"namesOf");copies=new Map;heldMasks=[];ahead=new Map;constructor(e){this.log=e}add(e){for(const _ of e)this.all.add(_)&&(this.ahead=new Map)}addCredentials(e){for(const _ of e)this.addCredential(_)&&(this.heldMasks&&r_.test(_)?this.heldMasks.push(_):this.offerMask(_))}addNamed(e){for(const[_,t=""]of e)t.length<G.vn||!(0,Xe.u)(_,t)||this.addCredential(t)&&this.log.mask(t)}addCopies(e){this.copies=e}releaseMasks(){for(const e of this.heldMasks??[])this.offerMask(e);this.heldMasks=void 0}spareInAdvice(e){this.namesOf=e}redact(e,_,t=[]){const o=e.length>te?this.ahead.get(e):void 0;if(o!==void 0)return o;const s=_?[_,...t]:[],l=r(g=>this.addresses.find(g).concat(...s.map(x=>(0,G.Ly)(x,g))),"find");let p="";for(const{redacted:g,end:x}of this.all.slices(e,l))if(p+=g,x>=te&&x<e.length)return p+o_;return p}async redactAhead(e,_){const t=new Set((0,y.TM)(e).filter(({length:l})=>l>te)),o=new he._,s=this.ahead=new Map;for(const l of t){let p="";for(const{redacted:g}of this.all.slices(l,x=>this.addresses.find(x)))if(p+=g,o.isDue&&await o.pause(),!_())return;s.set(l,p)}s!==this.ahead&&await this.redactAhead(e,_)}redactSnippet({language:e,code:_},t){const o=this.namesOf(t).filter(s=>!this.holdsCredential(s)&&!this.shortCredentials.finds(s));return e!=="hcl"?this.redact(_,t,e==="sh"?o:[]):_.split(t_).map((s,l)=>this.redact(s,t,l%2===1?o:[])).join("")}list(){return this.all.list()}holdsCredential(e){return this.credentials.finds((0,y.sd)(e),_=>this.addresses.find(_))}holdsCopy(e,_){const t=this.copies.get(e);if(!t)return!1;const o=new G.pO;for(const l of t.values)o.add(l);const s=r(l=>o.finds(l)||t.values.some(p=>p&&l.includes(p)),"holdsOne");return t.isUnknown||(0,y.TM)(_).some(s)}addCredential(e){return this.add([e]),(0,G.jh)(e)?this.credentials.add(e)&&e.length>=G.vn:(this.shortCredentials.add(e),!1)}offerMask(e){this.addresses.include(e)||this.log.mask(e)}}var i_=i(87393),n_=i(69725),H=i(87700),ze=i(42353),re=i(75378),Ee=i(14499),Ie=i(80780);const xe=2.4,c_=500,l_=5e3,u_=3e4,g_=.2;class m_{static{r(this,"Budget")}totalMs;clock;spentMs=0;pauses=0;waits=0;since=0;constructor(e,_){this.totalMs=e,this.clock=_}get remainingMs(){const e=this.waits>0?this.clock.now()-this.since:0;return Math.max(0,this.totalMs-this.spentMs-e)}async spend(e,_){this.waits++===0&&(this.since=this.clock.now());const t=new AbortController,o=new AbortController;this.clock.sleep(this.remainingMs,o.signal).then(()=>t.abort());try{return await _(AbortSignal.any([e,t.signal]))}finally{o.abort(),--this.waits===0&&(this.spentMs+=this.clock.now()-this.since)}}nextPauseMs(e){const _=this.pauses++===0,t=(xe-1)/(xe**e-1),o=Math.min(c_*this.pauses,this.remainingMs/e),s=_?e===1?u_:l_:1/0,l=Math.min(Math.max(this.remainingMs*t,o),s);return e===1?l:l*(1-g_*this.clock.random())}}var le=i(62536),De=i(99506),d_=i(37593),J=i(5475);const Ae=new Set(["type","kind","stream","severity","action","address","operation","range","resource","previous_resource","counts","changes","@level","@module","@timestamp"]),ue=1<<19,p_=100,w_="The run is stopping, so some output is dropped from here on.",Te=32768;class y_{static{r(this,"Transcript")}log;secrets;cancel;entries=[];batch;writing;allowance={printed:ue,reported:ue};hasDropped=!1;constructor(e,_,t=new AbortController().signal){this.log=e,this.secrets=_,this.cancel=t}after(e){const _=e.catch(()=>[]);this.enqueue(async()=>{for(const t of await _??[])await this.show(t)})}flushed(){const e=new Promise(_=>this.enqueue(_));return Promise.race([e,this.writing])}group(e){this.enqueue(()=>this.log.group(e))}endGroup(){this.enqueue(()=>this.log.endGroup())}output(e){const _=f_(e);_&&this.secrets.addresses.add(_),(0,J.r1)(e)&&e.raw.length<Te&&!("isRelayed"in this.log)?this.addToBatch(e.message):this.enqueue(()=>this.show(e))}info(e,_){this.enqueue(()=>this.log.info(this.secrets.redact(e,_)))}progress(e){this.enqueue(()=>this.log.progress(e&&{...e,waitingFor:this.secrets.redact(e.waitingFor)}))}addToBatch(e){let{batch:_}=this;if(!_||_.length>=Te){const t=[];this.enqueue(()=>this.show((0,J.AU)(t.join(`
`)))),_=this.batch={lines:t,length:0}}_.lines.push(e),_.length+=e.length+1}enqueue(e){this.batch=void 0,this.entries.push(e),this.writing??=Promise.resolve().then(()=>this.write())}async write(){const e=new he._;for(;this.entries.length>0;){const _=this.entries.reverse();this.entries=[],this.batch=void 0;for(let t=_.pop();t;t=_.pop()){const o=t();o instanceof Promise&&await o,e.isDue&&await this.drained().then(()=>e.pause())}}this.writing=void 0}async drained(){const{log:e,cancel:_}=this;"drained"in e&&await(0,d_.E)(e.drained(),_)}show(e){if(e.raw.length>te)return this.showLong(e);this.admits(e)&&this.log.output(this.redactEvent(e))}async showLong(e){const _=r(()=>!this.cancel.aborted||e.raw.length<=ue,"fits");if(_()){const t=e.type==="text"?e.message:(0,y.qF)(e.raw);await this.secrets.redactAhead(t,_)}this.admits(e)&&this.log.output({...this.redactEvent(e)})}admits(e){if(!this.cancel.aborted)return!0;const _=e.type==="text"||(0,J.r1)(e)?"printed":"reported",t=e.raw.length+p_;return t<=this.allowance[_]?(this.allowance[_]-=t,!0):(this.hasDropped||this.log.info(w_),this.hasDropped=!0,!1)}redactEvent(e){if(h_(e))return e;if(e.type==="outputs"&&"isRelayed"in this.log)return b_(e);const _=e.type==="outputs"?v_(e,this.secrets):e,t=r(p=>this.secrets.redact(p),"redact");if(_.type==="text"){const p=t(_.message);return{..._,message:p,raw:p}}const{raw:o,...s}=_;return{...(0,y.to)(s,t,Ae),get raw(){return(0,y.sd)((0,y.to)((0,y.qF)(o),t,Ae))}}}}function f_(a){return a.type==="diagnostic"?a.diagnostic.address:"address"in a?a.address:void 0}r(f_,"addressOf");function h_(a){return a.type==="change_summary"||a.type==="other"&&a.kind==="version"}r(h_,"quotesNothing");function b_(a){const e=(0,y.qF)(a.raw);for(const[,_]of(0,y.LU)((0,y.fK)(e,"outputs")))(0,y.u4)(_)&&_.sensitive===!0&&delete _.value;return(0,J.wj)((0,y.sd)(e))}r(b_,"withoutSensitiveValues");function v_(a,e){const _=(0,y.qF)(a.raw);for(const[t,o]of(0,y.LU)((0,y.fK)(_,"outputs")))!(0,y.u4)(o)||o.value===void 0||e.holdsCopy(String(t),o.value)&&(o.value=G.XF);return(0,J.wj)((0,y.sd)(_))}r(v_,"withoutCopies");async function k_(a,e,_,t){const o=new s_(e.log),s=new y_(e.log,o,e.cancel),l=z_(a,_,s,e.inherited),p=r(q=>{const Z=l.all("failure-stopped")[0]?.address??null;return{type:"run-ended",at:_.now(),stop:q,address:Z}},"ending"),g=new AbortController,{cancel:x,cutOff:j}=(0,De.ZL)(a,e,{clock:_,ledger:l},g.signal),M=(0,re.Dc)(e.cancel,I_),C=[e.lastCall,e.inherited?(0,re.Dc)(j,E_):void 0],Q=(0,re.u7)(AbortSignal.any(C.flatMap(q=>q??[])),()=>{o.releaseMasks(),e.provisional?.((0,fe.h)(Oe([...l.events,p(De.gD)],a),o))});e.inherited||(0,re.u7)(x,()=>s.info(`${(0,H.bD)(x.reason)} Stopping, once state is safe.`));let U,X=null;try{D_(o,a,e.env),U=e.inherited?ze.f.inherit(e.inherited):ze.f.create(),(0,ae.BO)(l,(0,ae.xe)(U.directory),o),e.begun?.(U),e.inherited||A_(a);const{rules:q,records:Z}=await(0,i_.C)(a).catch(q_=>{if(!e.inherited)throw q_;return{rules:[],records:[]}}),T_=(0,B.createClassifier)(q),O_=new m_(a.recoveryTimeout,_),{env:L_,forceStop:W_}=e,R_=e.confirm?.bind(e);await t({runtime:{clock:_,env:L_,log:s,secrets:o,scratch:U,cancel:x,cutOff:j,forceStop:W_,confirm:R_},settings:a,classify:T_,records:new D(Z),budget:O_,ledger:l})}catch(q){X=x_(q,x),e.inherited&&!(q instanceof le._)&&l.notice("warning",`The run could not be finished: ${(0,H.bD)(q)}`)}g.abort(),s.endGroup(),o.releaseMasks(),await s.flushed(),l.append(p(X)),U?.dispose();const R=Oe(l.events,a);return await o.redactAhead({...R,outputs:{}},()=>!M.aborted),Q(),(0,fe.h)(R,o)}r(k_,"runRecorded");function Oe(a,{stack:e}){const _=Me(a);return Ye(_,{engine:_.engine?.name??"terraform",directory:_.workingDirectory,workspace:a.findLast(t=>t.type==="workspace-used")?.name,stack:e})}r(Oe,"placedRecord");function z_(a,e,_,t){const{command:o,label:s,root:l,directory:p,stack:g}=a,x=new ge.O,j={command:o,label:s,workingDirectory:(0,n_.iZ)(l,g?.home??p)};if(t)for(const M of(0,ae.Uy)((0,ae.xe)(t)))x.append(M);else x.append({type:"run-started",version:Ue.B,at:e.now(),...j});return x.follow(M=>{const C=pe(M);C&&_.info(C.text),M.type==="step-taken"&&!M.isQuiet&&_.info(`${M.address??M.phase}: ${M.text}`,M.address)}),x}r(z_,"openLedger");const E_=6e4,I_=3e3;function x_(a,e){if(a instanceof le._)return a.stop;if(e.reason instanceof le._)return e.reason.stop;if(a instanceof H.yo)return{kind:"bad-input",message:a.message};if(a instanceof Ee.Qd){const _=(0,B.createClassifier)(),[t]=a.errors,o=a.errors.map(Ee.H2).join(`
`);return{kind:"failure",class:t?_(t).class:"unknown",message:o}}return{kind:"internal",message:(0,H.bD)(a)}}r(x_,"stopFor");function D_(a,e,_){const t=["backend-config","var"].flatMap(C=>(0,Ie.sm)(e.initArgs,C)),s=[...e.backendConfig,...e.vars,...(0,Ie.sm)(e.planArgs,"var"),...t].map(C=>{const[Q="",...U]=C.split("=");return[Q.trim(),U.join("=").trim()]}),{targets:l,replace:p,taint:g}=e;for(const C of[...l,...p,...g])a.addresses.add(C);a.addNamed([...Object.entries(_),...s]);const{planPassphrase:x="",statePassphrase:j="",githubToken:M=""}=e;a.addCredentials([x,j,M])}r(D_,"learnGivenSecrets");function A_({directory:a,workingDirectory:e}){if(!(0,O.statSync)(a,{throwIfNoEntry:!1})?.isDirectory())throw new H.yo(`"working-directory" is ${e}, but there is no directory ${a}.`)}r(A_,"requireDirectory")}),87393:(($,S,i)=>{i.d(S,{C:r(()=>A,"C"),H:r(()=>w,"H")});var O=i(73024),y=i.n(O),T=i(76760),N=i.n(T),v=i(38321),P=i.n(v),E=i(19812),b=i(87700),u=i(13355);const f=".github/tf-recover.yml";async function w(z){return(await A(z)).rules}r(w,"loadUserRules");async function A(z){const k=z.rules??f;let L;try{L=await(0,v.buffer)((0,O.createReadStream)((0,T.resolve)(z.root,k),{end:u.u}))}catch(m){const c=(0,b.$N)(m)==="ENOENT"||(0,b.$N)(m)==="ENOTDIR";if(c&&z.rules===void 0)return{rules:[],records:[]};throw new b.yo(c?`The rules file ${k} does not exist. Correct \`rules\`, or leave it out.`:`The rules file ${k} cannot be read: ${(0,b.bD)(m)}`)}if(L.length>u.u)throw new b.yo(`${k}: a rules file may be ${u.b.megabytes} MB at most`);const{parseRulesFile:W}=await Promise.all([i.e(8815),i.e(2856),i.e(6430)]).then(i.bind(i,76430));return W((0,E.D4)(L),k)}r(A,"loadRulesFile")}),13355:(($,S,i)=>{i.d(S,{b:r(()=>O,"b"),u:r(()=>y,"u")});const O={megabytes:10,tokens:2e6,aliases:8e3,mistakesShown:20},y=O.megabytes*1e6}),42353:(($,S,i)=>{i.d(S,{f:r(()=>W,"f")});var O=i(77598),y=i.n(O),T=i(73024),N=i.n(T),v=i(48161),P=i.n(v),E=i(76760),b=i.n(E),u=i(87700),f=i(16422);const w=`tf-recover-scratch-${(0,O.createHash)("sha256").update((0,v.hostname)()).digest("hex").slice(0,8)}-`,A=65536,z=["ENOSPC","EDQUOT",`Unknown system error -${v.constants.errno.EDQUOT}`],k="reserved",L=6*36e5;class W{static{r(this,"Scratch")}directory;prefix;files=0;constructor(n,d){this.directory=n,this.prefix=d,process.once("exit",this.dispose)}static create(n=(0,v.tmpdir)()){return m(n),new W((0,T.mkdtempSync)(b().join(n,`${w}${process.pid}-`)),"")}static inherit(n){return(0,T.writeFileSync)(b().join(n,k),""),new W(n,"later-")}file(n){return b().join(this.directory,`${this.prefix}${++this.files}-${n}`)}reserve(){process.off("exit",this.dispose);try{(0,T.writeFileSync)(b().join(this.directory,k),"")}catch{}}isFull(){const n=this.file("probe");try{return(0,T.writeFileSync)(n,(0,O.randomBytes)(A)),!1}catch(d){return z.includes((0,u.$N)(d)??"")}finally{(0,T.rmSync)(n,{force:!0})}}dispose=r(()=>{process.off("exit",this.dispose),(0,T.rmSync)(this.directory,{recursive:!0,force:!0})},"dispose")}function m(c){for(const n of(0,T.readdirSync)(c))if(!(!n.startsWith(w)||(0,f._n)(parseInt(n.slice(w.length)))))try{const d=(0,T.statSync)(b().join(c,n,k),{throwIfNoEntry:!1});if(d&&Date.now()-d.mtimeMs<L)continue;(0,T.rmSync)(b().join(c,n),{recursive:!0,force:!0})}catch{}}r(m,"clearAbandoned")})};export{N_ as id,j_ as ids,C_ as modules};
