runtime: nodejs
description: The documented limits of Alibaba Cloud DTS synchronization jobs
