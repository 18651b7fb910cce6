import os
import re
limit = 2
