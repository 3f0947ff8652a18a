import { workerData } from "node:worker_threads";
import type { Config } from "../../../config/schema.js";
import { answerOrders } from "../../../support/thread.js";
import { type ChoreName, doChore, type Order } from "./crew.js";

const { name, config } = workerData as { name: ChoreName; config: Config };

answerOrders((order: Order<ChoreName>) => doChore(name, config, order));
