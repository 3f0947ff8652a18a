import { workerData } from "node:worker_threads";
import type { Config } from "../../../config/schema.js";
import { answerOrders } from "../../../support/thread.js";
import { type Input, type JobName, runJob } from "./workers.js";

const { name, config } = workerData as { name: JobName; config: Config };

answerOrders((order: Input<JobName>) => runJob(name, config, order));
