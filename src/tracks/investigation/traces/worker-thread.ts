import { workerData } from "node:worker_threads";
import type { Config } from "../../../config/schema.js";
import { handleTasks } from "../../../support/thread.js";
import { type Input, type JobName, runJob } from "./workers.js";

const { name, config } = workerData as { name: JobName; config: Config };

handleTasks((order: Input<JobName>) => runJob(name, config, order));
