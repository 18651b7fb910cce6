import { testPlayground } from "./playground/suite.js";

await testPlayground("firefox");
