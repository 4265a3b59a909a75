/** Jobs whose tasks are lambdas. They need only the SDK, so Alibaba's runner can run them too. */
package io.github.odpshadoop.it.behaviour.script;
